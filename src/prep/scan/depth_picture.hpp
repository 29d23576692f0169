#pragma once

#include <opencv2/core.hpp>

namespace limn::prep {

struct DepthPicture {
    /// 0 is far and 65535 is near.
    cv::Mat1w picture;
    /// The disparity from its farthest to its nearest, in the projector's pixels. It is 0 if that is lost in the
    /// noise, and the picture is then middle grey all over.
    double span_px = 0;
};

/// Where `unseen` is set, the depth is that of the farther surface round it, since that is the one that gets hidden.
/// `pixel_px` is the width of one of the camera's pixels, in the projector's.
[[nodiscard]] DepthPicture depth_picture_of(const cv::Mat1f& disparities, const cv::Mat1b& unseen, double pixel_px);

}  // namespace limn::prep
