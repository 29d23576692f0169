#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/geometry.hpp"
#include "formats/image.hpp"
#include "surface/coverage.hpp"

namespace limn::surface {

/// Where a region is, as effects see it.
struct Placement {
    Uv min{0, 0};
    Uv max{1, 1};
    Uv centroid{0.5, 0.5};

    bool operator==(const Placement&) const = default;
};

/// How much of each pixel belongs to a region, stored sparsely: only tiles that are neither dark nor fully lit
/// hold pixels.
class Mask {
public:
    /// A tile with one more column and row, so that a bilinear sample never needs a second tile.
    static constexpr int cell_px = tile_px + 1;
    using Cell = std::array<std::uint8_t, std::size_t{cell_px} * cell_px>;

    /// An entry of tiles() is one of the first two, or first_stored plus an index into cells().
    static constexpr std::uint32_t dark = 0;
    static constexpr std::uint32_t solid = 1;
    static constexpr std::uint32_t first_stored = 2;

    Mask() = default;
    /// From an image of the whole canvas.
    explicit Mask(const Image& grey);
    /// From an image of the part of the canvas whose top left is at `left` and `top`. The rest is dark, and what
    /// overhangs is dropped. The work follows the size of the part.
    Mask(const Image& part, int left, int top, Size canvas);

    [[nodiscard]] const Coverage& coverage() const { return coverage_; }
    /// The box of the pixels from 128 up, and the centre of mass.
    [[nodiscard]] const Placement& placement() const { return placement_; }
    [[nodiscard]] std::size_t lit_pixels() const { return lit_pixels_; }

    /// In tiles. All outside it is dark.
    [[nodiscard]] const Rect& tile_box() const { return tile_box_; }
    /// Row by row over tile_box().
    [[nodiscard]] const std::vector<std::uint32_t>& tiles() const { return tiles_; }
    [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
    [[nodiscard]] std::size_t stored_bytes() const;

    /// 0 outside the canvas too.
    [[nodiscard]] std::uint8_t at(int x, int y) const;
    /// The image of the whole canvas.
    [[nodiscard]] Image dense() const;
    /// The image of one box of it.
    [[nodiscard]] Image cropped(const Rect& box) const;

    bool operator==(const Mask&) const = default;

private:
    /// `grey` is the image of `window`, which starts at a tile's corner and holds every cell that is not dark.
    void build(const Image& grey, const Rect& window);
    void measure(const Image& grey, const Rect& window);
    void store(const Image& grey, const Rect& window);

    Size size_;
    Coverage coverage_;
    Placement placement_;
    std::size_t lit_pixels_ = 0;
    Rect tile_box_;
    std::vector<std::uint32_t> tiles_;
    std::vector<Cell> cells_;
};

/// An exported mask as one grey channel. For one flat colour on transparency that is its alpha, so black ink
/// counts like white. For anything else it is luma times alpha.
[[nodiscard]] Image to_grey(Image exported);

}  // namespace limn::surface
