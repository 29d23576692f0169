#pragma once

#include "surface/pack.hpp"

namespace limn::surface {

/// The light of a street at night, as a share of the projector's white.
inline constexpr double usual_ambient = 0.02;

/// How an RGB picture of the canvas's light will look on the surface: the photo, times that light plus the ambient
/// light. With no photo, the picture stays as it is. The first call for a pack decodes its photo.
[[nodiscard]] Image on_surface(const Pack& pack, Image light, double ambient);

}  // namespace limn::surface
