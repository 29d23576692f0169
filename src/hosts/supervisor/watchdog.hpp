#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "hosts/supervisor/heartbeat.hpp"

namespace limn::hosts {

/// Tells from its heartbeat whether an engine has hung. It changes only its own state.
class Watchdog {
public:
    static constexpr std::chrono::seconds max_silence{3};
    static constexpr std::chrono::seconds max_frame_stall{6};
    static constexpr std::chrono::seconds max_start{60};
    /// A queue is given longer than the control thread, since the show plays on without it, and a restart is seen.
    static constexpr std::chrono::seconds max_control_stall{10};
    static constexpr std::chrono::seconds max_queue_stall{60};

    struct Trouble {
        /// Follows the words "the engine".
        std::string cause;
        /// Otherwise it is only worth a warning, so far.
        bool is_fatal = true;
        /// Whether the look that is playing could have caused it.
        bool is_in_drawing = false;
    };

    void hear_frames(std::uint64_t frames);
    void hear_pulses(const Pulses& pulses);
    /// What is wrong, if anything, once this much more time has passed.
    [[nodiscard]] std::optional<Trouble> wait(std::chrono::nanoseconds passed);

private:
    std::optional<std::uint64_t> frames_;
    std::chrono::nanoseconds silence_{};
    std::chrono::nanoseconds frame_stall_{};
    std::optional<Pulses> pulses_;
    std::array<std::chrono::nanoseconds, std::tuple_size_v<Pulses>> stalls_{};
};

}  // namespace limn::hosts
