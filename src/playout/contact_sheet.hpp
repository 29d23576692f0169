#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/controls.hpp"
#include "playout/frame_capture.hpp"

namespace limn::playout {

/// One picture of a leg's scene at several times. It is played apart from the leg, whose clock it leaves alone.
struct ContactSheet {
    static constexpr std::size_t max_times = 12;
    static constexpr int small_side_px = 1440;

    /// Slow. The leg has a plan.
    [[nodiscard]] std::vector<std::shared_ptr<const OfflineFrame>> evaluate(const Leg& leg) const;
    /// For the control thread.
    void capture(FrameCapture& frame_capture, const std::vector<std::shared_ptr<const OfflineFrame>>& offline_frames,
                 const std::function<void(Result<EncodedPicture>)>& deliver) const;

    /// The show's seconds.
    std::vector<double> times;
    /// There is silence but for one kick, and perhaps one press of a control with it.
    std::optional<double> kick_at;
    std::optional<Control> cue;
    /// The synthetic beat plays in place of that silence and kick.
    bool has_beat = false;
    /// If set, the light is shown on the surface, with this much ambient light.
    std::optional<double> ambient;
    std::string title;
    /// About the longer side of all its frames together. By default the sheet is small enough for any client.
    std::optional<int> longer_side_px;
};

}  // namespace limn::playout
