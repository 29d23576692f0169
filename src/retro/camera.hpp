#pragma once

#include <array>

#include "base/geometry.hpp"

namespace limn::retro {

using Point = std::array<float, 3>;

/// From top to bottom, in degrees. A narrow screen gets a wider one, so that it still sees a landscape.
[[nodiscard]] double field_of_view_for(Size screen);

/// With no rotation it looks along -z, with y up.
struct Camera {
    Point position{};
    /// About x, y and z, in radians.
    Point rotation{};
    Size screen;

    /// From the world to clip space, column by column.
    [[nodiscard]] std::array<float, 16> to_clip() const;
    /// The pixels that one unit covers, one unit away.
    [[nodiscard]] float focal_px() const;
};

}  // namespace limn::retro
