#include "surface/pack.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace limn::surface {

float Layer::seed() const {
    return static_cast<float>(fnv1a32(id) >> 8) * 0x1p-24F;
}

bool Layer::has_source_box() const {
    return !source_box.empty() && source_box[2] > source_box[0] && source_box[3] > source_box[1];
}

std::array<Uv, 2> Layer::image_target(Size canvas) const {
    if (!has_source_box()) return {placement.min, placement.max};
    const std::vector<double>& box = source_box;
    return {{{box[0] / canvas.width, box[1] / canvas.height}, {box[2] / canvas.width, box[3] / canvas.height}}};
}

std::optional<Slice> Pack::find_layer(std::string_view id) const {
    const auto found = std::ranges::find(layers, id, &Layer::id);
    if (found == layers.end()) return std::nullopt;
    return static_cast<Slice>(found - layers.begin());
}

std::vector<std::string_view> Pack::layer_ids() const {
    std::vector<std::string_view> ids;
    ids.reserve(layers.size());
    for (const Layer& layer : layers) ids.emplace_back(layer.id);
    return ids;
}

std::array<Uv, 2> Pack::box_round(std::span<const Slice> slices) const {
    Uv min = layers[slices.front()].placement.min;
    Uv max = layers[slices.front()].placement.max;
    for (const Slice slice : slices) {
        const Placement& own = layers[slice].placement;
        min = {std::min(min.u, own.min.u), std::min(min.v, own.min.v)};
        max = {std::max(max.u, own.max.u), std::max(max.v, own.max.v)};
    }
    return {min, max};
}

std::vector<const MapFile*> Pack::map_files() const {
    std::vector<const MapFile*> files;
    if (photo) {
        for (const MapFile& file : photo->files()) files.push_back(&file);
    }
    if (depth) files.push_back(&*depth);
    return files;
}

bool Pack::has_depth() const {
    return depth || std::ranges::any_of(layers, [](const Layer& layer) { return layer.relief != 0; });
}

}  // namespace limn::surface
