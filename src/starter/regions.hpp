#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "starter/palette.hpp"
#include "surface/identity.hpp"
#include "surface/pack.hpp"

namespace limn::starter {

enum class Part : std::uint8_t { window, door, pillar, trunk, foliage, rock, water, ground, sky };

enum class Shape : std::uint8_t {
    other,
    /// Small, and close to a rectangle, as a window or a door is.
    opening,
    /// Tall and thin.
    upright,
};

/// What can be told of one layer.
struct Region {
    /// In pixels.
    double area = 0;
    Shape shape = Shape::other;
    /// What its id, or else its label, or else a tag, or else a group calls it.
    std::optional<Part> part;
    /// Its mean in the photo, or white.
    Rgb color{1, 1, 1};
};

/// In the pack's order. `photo` is in RGB at any size, or null.
[[nodiscard]] std::vector<Region> describe_regions(const surface::Pack& pack, const surface::Identity& identity,
                                                   const Image* photo);

}  // namespace limn::starter
