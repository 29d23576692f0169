#pragma once

#include "prep/pictures.hpp"

namespace limn::prep {

/// A grey picture of the canvas's shape, as a depth map in 16 bits at the canvas's size.
[[nodiscard]] Result<cv::Mat> read_depth_map(const Path& file, Size canvas);

}  // namespace limn::prep
