#include "hosts/saver/governor.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace limn::hosts {
namespace {

using namespace std::chrono_literals;

constexpr std::array scales{1.0, 0.75, 0.5, 0.35, 0.25};

}  // namespace

// A rate over 50 may be held back by the display, and a lower resolution would not help with that.
Governor::Governor(std::chrono::nanoseconds period)
    : late_after_(std::max<std::chrono::nanoseconds>(period, 20ms) * 6 / 5) {}

void Governor::note_frame(std::chrono::nanoseconds since_last) {
    constexpr int fewest_frames = 6;
    ++frames_;
    // One long stall, such as a stopped process, says nothing of the GPU.
    watched_ += std::min(since_last, 3 * late_after_);
    if (frames_ < fewest_frames || watched_ < 1s) return;
    adjust_scale();
    frames_ = 0;
    watched_ = {};
}

void Governor::adjust_scale() {
    // By the mean, since a display's own beat makes single frames early and late.
    if (watched_ > frames_ * late_after_) {
        step_ = std::min<int>(step_ + 1, scales.size() - 1);
        on_time_for_ = {};
        if (std::exchange(has_risen_, false)) wait_to_rise_ = std::min<std::chrono::nanoseconds>(4 * wait_to_rise_, 1h);
        return;
    }
    on_time_for_ += watched_;
    if (on_time_for_ < wait_to_rise_) return;
    on_time_for_ = {};
    has_risen_ = step_ > 0;
    step_ = std::max(step_ - 1, 0);
}

double Governor::scale() const {
    return scales[step_];
}

}  // namespace limn::hosts
