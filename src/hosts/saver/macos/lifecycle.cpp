#include "hosts/saver/macos/lifecycle.hpp"

#include <algorithm>

namespace limn::hosts {

bool SaverViews::is_preview(Size points) {
    // A preview is about 300 by 180 points, and no display is under 640 along its longer side.
    constexpr int min_display_side = 640;
    return std::max(points.width, points.height) < min_display_side;
}

SaverViews::Id SaverViews::start() {
    started_[++last_id_] = {};
    return last_id_;
}

void SaverViews::set_visible_size(Id view, Size points) {
    const auto found = started_.find(view);
    if (found == started_.end()) return;
    found->second = points;
    if (points.area() == 0) return;
    if (is_preview(points)) {
        newest_preview_ = std::max(newest_preview_, view);
    } else {
        has_filled_a_display_ = true;
    }
}

bool SaverViews::should_draw(Id view) const {
    const auto found = started_.find(view);
    if (found == started_.end() || found->second.area() == 0) return false;
    // System Settings shows one preview at a time, so the older ones are left over.
    return !is_preview(found->second) || view == newest_preview_;
}

bool DisplayLinkWatchdog::needs_new_link(Instant now) const {
    constexpr std::chrono::seconds max_silence{2};
    return !last_alive_ || now - *last_alive_ > max_silence;
}

}  // namespace limn::hosts
