#pragma once

#include "prep/pack/patch.hpp"

namespace limn::prep {

/// How much of each pixel's area lies inside a polygon, whose points are in pixels. Where the polygon crosses itself,
/// the even-odd rule holds. OpenCV's own fill is about half a pixel too large on every side.
[[nodiscard]] Patch fill_polygon(const std::vector<cv::Point2d>& points, Size canvas);

}  // namespace limn::prep
