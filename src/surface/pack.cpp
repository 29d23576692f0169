#include "surface/pack.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace limn::surface {

float Layer::seed() const {
    return static_cast<float>(fnv1a32(id) >> 8) * 0x1p-24F;
}

std::array<Uv, 2> Layer::image_target(Size canvas) const {
    const std::vector<double>& box = source_box;
    if (box.empty() || box[2] <= box[0] || box[3] <= box[1]) return {placement.min, placement.max};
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

}  // namespace limn::surface
