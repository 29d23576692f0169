#pragma once

#include "prep/pack/strokes.hpp"

namespace limn::prep {

/// Polygons with few points that follow a mask's edge to about a pixel, where it is half as bright as at its brightest.
/// Holes subtract. Of a mask with more islands and holes than there may be strokes, the smallest are left out.
[[nodiscard]] std::vector<Stroke> trace(const Patch& mask, Size canvas);

}  // namespace limn::prep
