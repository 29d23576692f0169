#pragma once

#include "prep/pictures.hpp"
#include "surface/depth_map.hpp"

namespace limn::prep {

/// A grey picture of the canvas's shape, as a depth map in 16 bits at the canvas's size.
[[nodiscard]] Result<cv::Mat> read_depth_map(const Path& file, Size canvas);
/// The same of a file that has been read, whatever its colours.
[[nodiscard]] Result<cv::Mat> decode_depth_map(const surface::MapFile& map, Size canvas);

}  // namespace limn::prep
