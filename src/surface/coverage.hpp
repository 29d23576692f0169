#pragma once

#include <span>
#include <vector>

#include "base/geometry.hpp"
#include "formats/image.hpp"

namespace limn::surface {

/// Rectangles that do not overlap and together hold every pixel to be drawn. They may hold a little more.
using Coverage = std::vector<Rect>;

/// Masks are covered and stored in square tiles of this side. Smaller ones fit closer, but a GPU shades the
/// pixels along each rectangle's diagonal twice, which takes the gain back.
inline constexpr int tile_px = 16;

/// Covers the pixels of a grey image that are above 0: runs of tiles, each trimmed to what is lit in it.
[[nodiscard]] Coverage cover(const Image& grey);

/// Covers every pixel of the canvas that is within `by` of `coverage`, along each axis.
[[nodiscard]] Coverage grow(std::span<const Rect> coverage, Size by, Size canvas);

[[nodiscard]] Rect bounding_box(std::span<const Rect> coverage);

}  // namespace limn::surface
