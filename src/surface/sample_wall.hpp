#pragma once

#include "surface/pack.hpp"

namespace limn::surface {

/// Gives a pack the photo and the depth map of a made-up wall of stone blocks, for trying an effect with no user's
/// surface at hand.
[[nodiscard]] Result<> add_sample_wall(Pack& pack);

}  // namespace limn::surface
