#include "render/distances.hpp"

#include <bit>
#include <cstring>

#include "platform/work_queue.hpp"
#include "surface/edge_distance.hpp"
#include "surface/path_distance.hpp"

namespace limn::render {
namespace {

using surface::DistanceField;

/// Its tile box and its farthest distance, then where each tile's cell is, then the cells.
void append(std::vector<std::uint32_t>& words, const DistanceField& field) {
    constexpr std::size_t cell_words = sizeof(DistanceField::Cell) / sizeof(std::uint32_t);
    const Rect& box = field.tile_box;
    for (const int number : {box.x0, box.y0, box.size().width, box.size().height}) words.push_back(number);
    words.push_back(std::bit_cast<std::uint32_t>(field.farthest));
    const std::size_t first_cell = words.size() + field.tiles.size();
    for (const std::uint32_t tile : field.tiles)
        words.push_back(tile == 0 ? 0 : first_cell + ((tile - 1) * cell_words));
    words.resize(first_cell + (field.cells.size() * cell_words));
    if (!field.cells.empty()) std::memcpy(&words[first_cell], field.cells.data(), std::span(field.cells).size_bytes());
}

}  // namespace

gpu::BindGroupLayout Distances::layout(const gpu::Device& device) {
    return gpu::make_layout(device, {gpu::Slot::storage});
}

Result<Distances> Distances::build(gpu::Device& device, const surface::Pack& pack, const Need& need,
                                   FieldCache& cache) {
    Distances made;
    // It begins with where each layer's two fields are, or 0.
    std::vector<std::uint32_t> words(2 * pack.layers.size());
    // Each field is reserved as it is made, so that a scene that cannot fit is refused early.
    std::vector<gpu::Device::Reservation> reservations;
    const auto add = [&](surface::Slice slice, const std::optional<surface::Origin>& origin) -> Result<> {
        WorkQueue::note_progress();
        const surface::Layer& layer = pack.layers[slice];
        const auto& field =
            made.fields_.emplace_back(LIMN_TRY(cache.find_or_make({slice, origin}, [&]() -> Result<DistanceField> {
                return origin ? surface::path_distance(layer, *origin, pack.size) : surface::edge_distance(layer.mask);
            })));
        reservations.push_back(LIMN_TRY(device.reserve("a distance field", std::span(field->cells).size_bytes())));
        words[(2 * slice) + (origin ? 1 : 0)] = words.size();
        append(words, *field);
        return {};
    };
    for (const surface::Slice slice : need.members) {
        if (need.edges) LIMN_TRY(add(slice, std::nullopt));
        if (need.paths_from) LIMN_TRY(add(slice, need.paths_from));
    }
    reservations.clear();
    made.buffer_ =
        LIMN_TRY(gpu::Buffer::holding<std::uint32_t>(device, "distance fields", WGPUBufferUsage_Storage, words));
    made.group_ = LIMN_TRY(gpu::make_bind_group(device, layout(device), {made.buffer_}));
    return made;
}

Result<Distances> Distances::of_first_layer(gpu::Device& device, const surface::Pack& pack,
                                            const surface::Origin& origin) {
    FieldCache cache;
    return build(device, pack, {.members = {0}, .edges = true, .paths_from = origin}, cache);
}

}  // namespace limn::render
