#pragma once

#include "surface/pack.hpp"

namespace limn::bench {

struct SyntheticRegions {
    /// Their areas add up to this share of the canvas.
    double share = 0.6;
    /// The width of their edges' slope.
    double soft_px = 2;
};

/// Lobed blobs with soft edges and, as every fifth region, a thin diagonal branch. The same on every machine.
[[nodiscard]] surface::Pack synthetic_pack(Size size, int regions, SyntheticRegions style = {});

/// The regions' summed area, as a share of the canvas.
[[nodiscard]] double covered_share(const surface::Pack& pack);

}  // namespace limn::bench
