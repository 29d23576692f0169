#include "hosts/supervisor/watchdog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace limn::hosts {

void Watchdog::hear_frames(std::uint64_t frames) {
    silence_ = {};
    if (std::exchange(frames_, frames) != frames) frame_stall_ = {};
}

void Watchdog::hear_pulses(const Pulses& pulses) {
    for (std::size_t worker = 0; worker < pulses.size(); ++worker) {
        if (!pulses_ || (*pulses_)[worker] != pulses[worker]) stalls_[worker] = {};
    }
    pulses_ = pulses;
}

std::optional<Watchdog::Trouble> Watchdog::wait(std::chrono::nanoseconds passed) {
    // A long gap is the supervisor's own, or the machine's sleep, and no fault of the engine's.
    passed = std::min<std::chrono::nanoseconds>(passed, std::chrono::milliseconds(200));
    silence_ += passed;
    frame_stall_ += passed;
    if (frames_ && silence_ > max_silence) return Trouble{"stopped answering"};
    if (frames_ > 0U && frame_stall_ > max_frame_stall)
        return Trouble{.cause = "stopped making frames", .is_in_drawing = true};
    if (frame_stall_ > max_start) return Trouble{.cause = "made no first frame", .is_in_drawing = true};
    if (!pulses_) return std::nullopt;

    constexpr std::array names{"control thread", "show queue", "edit queue", "bulk queue"};
    std::optional<Trouble> warning;
    for (std::size_t worker = 0; worker < stalls_.size(); ++worker) {
        const auto stall = stalls_[worker] += passed;
        if (stall > (worker == 0 ? max_control_stall : max_queue_stall))
            return Trouble{fmt::format("hung in its {}", names[worker])};
        if (stall > max_control_stall && stall - passed <= max_control_stall)
            warning = {fmt::format("has made no progress in its {} for {} s", names[worker], max_control_stall.count()),
                       false};
    }
    return warning;
}

}  // namespace limn::hosts
