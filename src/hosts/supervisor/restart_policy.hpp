#pragma once

#include <deque>

#include "base/clock.hpp"
#include "show/start_kind.hpp"

namespace limn::hosts {

/// How soon, and with which look, an engine that died is started again. It changes only its own state.
class RestartPolicy {
public:
    struct Restart {
        std::chrono::milliseconds delay{};
        show::StartKind kind = show::StartKind::after_kill;
    };

    /// Deaths that are older than this are forgotten.
    static constexpr std::chrono::minutes memory{2};

    /// Every death delays the next start, but only a crash counts against the look.
    [[nodiscard]] Restart after_death(Instant now, bool was_crash);

private:
    std::deque<Instant> deaths_;
    std::deque<Instant> crashes_;
    std::size_t crashes_of_this_look_ = 0;
};

}  // namespace limn::hosts
