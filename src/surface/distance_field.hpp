#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "surface/mask.hpp"

namespace limn::surface {

/// The pixels round one region, row by row, with a rim of one that is outside it.
struct Patch {
    explicit Patch(const Mask& mask);

    Rect box;
    int width = 0;
    int height = 0;
    /// 1 where the mask is above 0.
    std::vector<std::uint8_t> inside;
};

/// A distance for each pixel of a region. Only the tiles that the region touches are stored.
struct DistanceField {
    /// 0 is outside the region. From 1 to 65535 runs from no distance to the farthest.
    using Cell = std::array<std::uint16_t, std::size_t{tile_px} * tile_px>;

    /// `distances` has one for each pixel of the patch. Those outside the region are passed over.
    [[nodiscard]] static DistanceField of(const Patch& patch, std::span<const float> distances);

    /// In pixels.
    float farthest = 0;
    /// In tiles.
    Rect tile_box;
    /// Row by row over tile_box: 0, or 1 more than an index into cells.
    std::vector<std::uint32_t> tiles;
    std::vector<Cell> cells;
};

}  // namespace limn::surface
