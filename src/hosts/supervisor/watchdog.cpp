#include "hosts/supervisor/watchdog.hpp"

#include <algorithm>
#include <utility>

namespace limn::hosts {

void Watchdog::hear(std::uint64_t frames) {
    silence_ = {};
    if (std::exchange(frames_, frames) != frames) stall_ = {};
}

std::optional<std::string_view> Watchdog::wait(std::chrono::nanoseconds passed) {
    // A long gap is the supervisor's own, or the machine's sleep, and no fault of the engine's.
    passed = std::min<std::chrono::nanoseconds>(passed, std::chrono::milliseconds(200));
    silence_ += passed;
    stall_ += passed;
    if (frames_ && silence_ > longest_silence) return "stopped answering";
    if (frames_ > 0U && stall_ > longest_stall) return "stopped making frames";
    if (stall_ > longest_start) return "made no first frame";
    return std::nullopt;
}

}  // namespace limn::hosts
