#pragma once

#include "surface/pack.hpp"

namespace limn::bench {

/// Gives a pack a photo and a 16-bit depth map of a facade, as PNG files. The photo has a camera's noise, so it is as
/// slow to decode as a real one.
[[nodiscard]] Result<> add_synthetic_surface(surface::Pack& pack);

}  // namespace limn::bench
