#pragma once

#include <array>
#include <optional>

#include "base/geometry.hpp"

namespace limn::warp {

/// Where the corners of the picture land: top left, top right, bottom right, bottom left.
using Corners = std::array<Uv, 4>;

inline constexpr Corners unit_square{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

/// A projective map of the plane.
struct Homography {
    std::array<double, 9> rows{1, 0, 0, 0, 1, 0, 0, 0, 1};

    /// Takes the unit square to `corners`. Nothing if they are degenerate.
    [[nodiscard]] static std::optional<Homography> from_corners(const Corners& corners);

    [[nodiscard]] std::optional<Homography> inverse() const;
    [[nodiscard]] Uv operator()(Uv point) const;
};

}  // namespace limn::warp
