#pragma once

#include "surface/pack.hpp"

namespace limn::bench {

/// Regions whose areas add up to 60% of the canvas: lobed blobs with soft edges and, as every fifth, a thin
/// diagonal branch. The same on every machine.
[[nodiscard]] surface::Pack synthetic_pack(Size size, int regions);

/// The regions' summed area, as a share of the canvas.
[[nodiscard]] double covered_share(const surface::Pack& pack);

}  // namespace limn::bench
