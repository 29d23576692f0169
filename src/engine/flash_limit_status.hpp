#pragma once

#include <cstdint>
#include <optional>

#include "base/clock.hpp"
#include "base/text.hpp"

namespace limn::engine {

/// Tells the operator what the output's flash limit is doing.
class FlashLimitStatus {
public:
    enum class State : std::uint8_t { off, idle, acting };
    static constexpr Names<3> state_names{"off", "idle", "acting"};
    static constexpr std::string_view off_warning =
        R"(the flash limit is off ("flashLimit" in session.json), so strobes reach the audience)";

    /// Warns if the limit is off.
    explicit FlashLimitStatus(bool is_on);

    /// `limited_at` is when a frame was last flattened. Logs when the limit begins to act. True if the state has
    /// changed.
    bool update(std::optional<Instant> limited_at, Instant now);
    [[nodiscard]] State state() const { return state_; }

private:
    State state_;
    std::optional<Instant> logged_at_;
};

}  // namespace limn::engine
