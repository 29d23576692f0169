#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "base/clock.hpp"

namespace limn::show {

/// Watches the GPU time of a look's first seconds on live, which are its probation. It changes only its own state.
class RollbackGuard {
public:
    enum class Verdict : std::uint8_t { none, passed, failed };

    static constexpr std::chrono::seconds length{2};
    static constexpr std::chrono::seconds max_slow_time{1};

    /// Notes that the frames so far were those of the look that live would go back to.
    void compare_with_recent_frames();
    /// Starts a probation, or starts the present one again.
    void begin(Instant now);
    /// One of live's frames, drawn at `drawn`, took the GPU this long. Each probation gives one verdict.
    [[nodiscard]] Verdict observe(Instant drawn, double gpu_ms, double red_ms);

    /// What a frame that was not redrawn would have taken.
    [[nodiscard]] double usual_ms() const { return std::min(recent_ms_[1], recent_ms_[2]); }
    [[nodiscard]] bool is_on() const { return began_.has_value(); }

private:
    std::optional<Instant> began_;
    std::optional<Instant> slow_since_;
    std::array<double, 3> recent_ms_{};
    double previous_look_ms_ = 0;
};

}  // namespace limn::show
