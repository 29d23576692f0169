#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "base/clock.hpp"
#include "base/geometry.hpp"

/// What the macOS saver decides. It uses nothing of macOS, so it is built and tested on every system.
namespace limn::hosts {

/// The saver's views in one process, and which of them draw. Since macOS 14 the system makes new views at each start,
/// and neither stops nor frees the old ones. One thread uses it.
class SaverViews {
public:
    /// Rises from 1, so 0 is no view.
    using Id = std::uint64_t;

    /// The system's own isPreview is always set up to macOS 15, and is wrong the other way on 26, so the size decides.
    [[nodiscard]] static bool is_preview(Size points);

    [[nodiscard]] Id start();
    void stop(Id view) { started_.erase(view); }
    /// The size is empty while the view cannot be seen.
    void set_visible_size(Id view, Size points);

    [[nodiscard]] bool should_draw(Id view) const;
    /// Only the process's end frees old views. One that has shown only previews stays, for its options may be open.
    [[nodiscard]] bool should_exit() const { return has_filled_a_display_ && started_.empty(); }

private:
    /// Each started view's visible size, in points.
    std::map<Id, Size> started_;
    Id last_id_ = 0;
    Id newest_preview_ = 0;
    bool has_filled_a_display_ = false;
};

/// Says when to make a display link. None can be made while the displays sleep, and one that was made before they slept
/// or changed may never call again.
class DisplayLinkWatchdog {
public:
    /// A link has started, or has called.
    void note_alive(Instant now) { last_alive_ = now; }
    [[nodiscard]] bool needs_new_link(Instant now) const;

private:
    std::optional<Instant> last_alive_;
};

}  // namespace limn::hosts
