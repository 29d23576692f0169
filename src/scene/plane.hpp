#pragma once

#include <optional>

#include "formats/json.hpp"
#include "warp/homography.hpp"

namespace limn::scene {

/// A rectangle on the surface, as the projector sees it in perspective.
struct Plane {
    /// Nothing unless the corners make a convex shape.
    [[nodiscard]] static std::optional<Plane> with_corners(const warp::Corners& corners);
    /// The plane of an upright box, or of the canvas if that box is empty.
    [[nodiscard]] static Plane of_box(Uv min, Uv max);

    /// The mean length of its top and bottom, and that of its two sides, in a canvas's pixels.
    [[nodiscard]] std::array<double, 2> mean_sides(Size canvas) const;
    /// How much larger than that its nearest part is.
    [[nodiscard]] double max_magnification(Size canvas) const;

    warp::Corners corners = warp::unit_square;
    /// From the canvas's uv to 0..1 across the plane. Its last row is positive on this side of the plane's horizon.
    warp::Homography from_canvas;
};

/// Reads a binding's `plane`. Nothing after an error.
[[nodiscard]] std::optional<Plane> read_plane(const json::Node& node);

}  // namespace limn::scene
