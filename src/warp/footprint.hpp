#pragma once

#include "warp/output_layout.hpp"
#include "warp/polygon.hpp"

namespace limn::warp {

/// Where an output's light lands after its alignment, in canvas uv. Either outline is empty if there is no such place.
struct Footprint {
    static constexpr std::size_t max_points = 192;
    /// How closely the outlines follow a curve, in the unit of outline_scale().
    static constexpr double tolerance = 0.2;

    /// `size` is the output's, in pixels.
    [[nodiscard]] static Footprint of(const PlacedOutput& output, Size size, Size canvas);

    /// The part of its view that its pixels reach.
    Polygon picture;
    /// The part of the canvas that they reach. A projector's black is grey, and falls on all of that.
    Polygon frame;
};

/// Turns canvas uv into pixels. A small canvas is magnified on the wall, so its pixels are divided further.
[[nodiscard]] Uv outline_scale(Size canvas);

}  // namespace limn::warp
