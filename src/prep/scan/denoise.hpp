#pragma once

#include "prep/scan/code_map.hpp"

namespace limn::prep {

/// Smooths the disparities of the camera's pixels, and keeps their slopes and steps. Normals are made from the depth's
/// slope, which shows the faintest ripple.
[[nodiscard]] cv::Mat1f denoised_disparities(const cv::Mat1f& disparities, const CodeMap& codes,
                                             const cv::Mat1f& contrast);

}  // namespace limn::prep
