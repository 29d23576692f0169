#include "show/rollback_guard.hpp"

#include <algorithm>

namespace limn::show {

void RollbackGuard::begin(Instant now) {
    began_ = now;
    slow_since_.reset();
}

void RollbackGuard::compare_with_recent_frames() {
    std::ranges::sort(recent_ms_);
    previous_look_ms_ = recent_ms_[1];
}

RollbackGuard::Verdict RollbackGuard::observe(Instant drawn, double gpu_ms, double red_ms) {
    recent_ms_ = {recent_ms_[1], recent_ms_[2], gpu_ms};
    if (!began_ || drawn < *began_) return Verdict::none;
    // If the look before was slow too, going back to it would mend nothing.
    if (gpu_ms > red_ms && previous_look_ms_ <= red_ms) {
        if (!slow_since_) slow_since_ = drawn;
        if (drawn + from_seconds(gpu_ms / 1000) - *slow_since_ < max_slow_time) return Verdict::none;
        began_.reset();
        return Verdict::failed;
    }
    slow_since_.reset();
    if (drawn - *began_ < length) return Verdict::none;
    began_.reset();
    return Verdict::passed;
}

}  // namespace limn::show
