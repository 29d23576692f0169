#pragma once

#include "prep/scan/code_map.hpp"

namespace limn::prep {

/// Depth with no calibration. A homography explains the scan's main plane. Whatever is off that plane is shifted
/// along its epipolar line, in proportion to the difference of their inverse distances.
struct Parallax {
    /// That shift for each of the camera's pixels that has a code, in the projector's pixels. Nearer is greater.
    cv::Mat1f disparities;
    /// The way from the projector to the camera, with x to the right and y down. The codes alone fit the opposite
    /// way just as well, with near and far swapped, so this is a judgement.
    cv::Point2f camera_side;
};

[[nodiscard]] Result<Parallax> parallax_of(const Scan& scan, const CodeMap& codes);

}  // namespace limn::prep
