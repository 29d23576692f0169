#pragma once

#include "formats/image.hpp"

namespace limn::surface {

/// A byte of the detail map stands for this much. So 85 is exactly 1, and the most is 3.
inline constexpr float detail_step = 1.0F / 85;

/// The luminance of each pixel of an RGB photo, over that of its surroundings.
[[nodiscard]] Image detail_map(const Image& photo);

}  // namespace limn::surface
