#pragma once

#include "surface/distance_field.hpp"

namespace limn::surface {

/// From each pixel's centre straight to the region's edge, so 0.5 in the outermost. The canvas's border is an edge.
[[nodiscard]] DistanceField edge_distance(const Mask& mask);

}  // namespace limn::surface
