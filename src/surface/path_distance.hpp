#pragma once

#include "surface/distance_field.hpp"
#include "surface/origin.hpp"
#include "surface/pack.hpp"

namespace limn::surface {

/// The length of the shortest way inside the region from the origin to each pixel. A part that no way reaches, such as
/// a branch that leaves hide in part, is entered by the shortest hop from one that has been reached.
[[nodiscard]] DistanceField path_distance(const Layer& layer, const Origin& origin, Size canvas);

}  // namespace limn::surface
