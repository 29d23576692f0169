#include "surface/distance_field.hpp"

#include <algorithm>
#include <cmath>

namespace limn::surface {

Patch::Patch(const Mask& mask)
    : box(bounding_box(mask.coverage()).grown({1, 1})), width(box.size().width), height(box.size().height) {
    inside.reserve(box.size().area());
    for (int y = box.y0; y < box.y1; ++y) {
        for (int x = box.x0; x < box.x1; ++x) inside.push_back(mask.at(x, y) > 0 ? 1 : 0);
    }
}

DistanceField DistanceField::of(const Patch& patch, std::span<const float> distances) {
    const Rect lit = patch.box.grown({-1, -1});
    if (lit.empty()) return {};
    DistanceField field{
        .tile_box = {lit.x0 / tile_px, lit.y0 / tile_px, ((lit.x1 - 1) / tile_px) + 1, ((lit.y1 - 1) / tile_px) + 1}};
    field.tiles.resize(field.tile_box.size().area());
    for (std::size_t at = 0; at < distances.size(); ++at) {
        if (patch.inside[at] != 0) field.farthest = std::max(field.farthest, distances[at]);
    }

    const float steps_a_pixel = field.farthest > 0 ? 65534 / field.farthest : 0;
    for (int y = lit.y0; y < lit.y1; ++y) {
        const int first_tile = (((y / tile_px) - field.tile_box.y0) * field.tile_box.size().width) - field.tile_box.x0;
        for (int x = lit.x0; x < lit.x1; ++x) {
            const int at = ((y - patch.box.y0) * patch.width) + x - patch.box.x0;
            if (patch.inside[at] == 0) continue;
            std::uint32_t& tile = field.tiles[first_tile + (x / tile_px)];
            if (tile == 0) {
                field.cells.emplace_back();
                tile = field.cells.size();
            }
            field.cells[tile - 1][(y % tile_px * tile_px) + (x % tile_px)] =
                1 + std::lround(distances[at] * steps_a_pixel);
        }
    }
    field.cells.shrink_to_fit();
    return field;
}

}  // namespace limn::surface
