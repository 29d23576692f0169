#include "render/mask_store.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace limn::render {
namespace {

using surface::Mask;

/// limn_Layer in coverage.wgsl.
struct LayerBlock {
    std::array<float, 4> bbox;
    std::array<float, 4> image_target;
    std::array<int, 4> tile_box;
    std::array<float, 2> centroid;
    float seed;
    std::uint32_t first_tile;
};

LayerBlock block_of(const surface::Layer& layer, Size canvas, std::size_t first_tile) {
    const auto narrow = [](double value) { return static_cast<float>(value); };
    const auto& [min, max, centroid] = layer.placement;
    const auto [from, to] = layer.image_target(canvas);
    const Rect tiles = layer.mask.tile_box();
    return {.bbox = {narrow(min.u), narrow(min.v), narrow(max.u), narrow(max.v)},
            .image_target = {narrow(from.u), narrow(from.v), narrow(to.u), narrow(to.v)},
            .tile_box = {tiles.x0, tiles.y0, tiles.size().width, tiles.size().height},
            .centroid = {narrow(centroid.u), narrow(centroid.v)},
            .seed = layer.seed(),
            .first_tile = static_cast<std::uint32_t>(first_tile)};
}

/// Cells stand in rows, on the pages of a texture array.
struct CellGrid {
    /// A page is under 2048 px a side, so that a position fits in 11 bits.
    static constexpr int across = 2048 / Mask::cell_px;

    /// The pages are filled evenly, so that the last is not mostly waste.
    [[nodiscard]] static CellGrid holding(std::size_t cells) {
        const int rows = static_cast<int>((cells - 1) / across) + 1;
        const int pages = ((rows - 1) / across) + 1;
        return {.pages = pages, .down = ((rows - 1) / pages) + 1};
    }

    [[nodiscard]] Size page_size() const { return {across * Mask::cell_px, down * Mask::cell_px}; }
    [[nodiscard]] static int x_of(int cell) { return cell % across * Mask::cell_px; }
    [[nodiscard]] int y_of(int cell) const { return cell / across % down * Mask::cell_px; }
    [[nodiscard]] int page_of(int cell) const { return cell / across / down; }
    /// As limn_find in coverage.wgsl reads it.
    [[nodiscard]] std::uint32_t address_of(int cell) const {
        return x_of(cell) | (y_of(cell) << 11) | (page_of(cell) << 22);
    }

    int pages;
    int down;
};

void write_cells(const gpu::Texture& texture, const CellGrid& grid, const std::vector<const Mask::Cell*>& cells) {
    Image page = Image::blank(grid.page_size(), 1);
    const auto count = static_cast<int>(cells.size());
    for (int cell = 0; cell < count; ++cell) {
        const std::uint8_t* texels = cells[cell]->data();
        for (int row = 0; row < Mask::cell_px; ++row, texels += Mask::cell_px) {
            std::copy_n(texels, Mask::cell_px, page.at(CellGrid::x_of(cell), grid.y_of(cell) + row));
        }
        const bool ends_page = cell + 1 == count || grid.page_of(cell + 1) != grid.page_of(cell);
        if (ends_page) texture.write(grid.page_of(cell), page.bytes);
    }
}

}  // namespace

Result<gpu::Texture> upload_dense_masks(gpu::Device& device, const surface::Pack& pack) {
    const auto count = static_cast<std::uint32_t>(pack.layers.size());
    gpu::Texture texture = LIMN_TRY(gpu::Texture::create(
        device, {.label = "mask_atlas", .size = pack.size, .format = WGPUTextureFormat_R8Unorm, .layers = count}));
    for (std::uint32_t slice = 0; slice < count; ++slice) texture.write(slice, pack.layers[slice].mask.dense().bytes);
    return texture;
}

gpu::BindGroupLayout MaskStore::layout(const gpu::Device& device) {
    using gpu::Slot;
    return gpu::make_layout(device,
                            {Slot::texture, Slot::texture, Slot::texture, Slot::texture, Slot::texture, Slot::texture,
                             Slot::storage, Slot::storage, Slot::texture_array, Slot::texture_array});
}

Result<MaskStore> MaskStore::upload(gpu::Device& device, const surface::Pack& pack) {
    const Mask::Cell dark{};
    Mask::Cell solid;
    solid.fill(255);
    std::vector<const Mask::Cell*> cells{&dark, &solid};
    std::vector<std::uint32_t> tiles{Mask::dark};
    std::vector<LayerBlock> layers;
    for (const surface::Layer& layer : pack.layers) {
        layers.push_back(block_of(layer, pack.size, tiles.size()));
        const std::size_t earlier_cells = cells.size() - Mask::first_stored;
        for (const std::uint32_t tile : layer.mask.tiles()) {
            tiles.push_back(tile < Mask::first_stored ? tile : tile + earlier_cells);
        }
        for (const Mask::Cell& cell : layer.mask.cells()) cells.push_back(&cell);
    }
    const CellGrid grid = CellGrid::holding(cells.size());
    for (std::uint32_t& tile : tiles) tile = grid.address_of(static_cast<int>(tile));

    MaskStore store;
    store.cells_ = LIMN_TRY(gpu::Texture::create(device, {.label = "the pack's masks",
                                                          .size = grid.page_size(),
                                                          .format = WGPUTextureFormat_R8Unorm,
                                                          .layers = static_cast<std::uint32_t>(grid.pages)}));
    write_cells(store.cells_, grid, cells);
    constexpr auto storage = WGPUBufferUsage_Storage;
    store.layers_ = LIMN_TRY(gpu::Buffer::holding<LayerBlock>(device, "the pack's layers", storage, layers));
    store.tiles_ = LIMN_TRY(gpu::Buffer::holding<std::uint32_t>(device, "the pack's tiles", storage, tiles));
    return store;
}

Result<gpu::BindGroup> MaskStore::bind(const gpu::Device& device, const gpu::Texture* dense,
                                       const SurfaceMaps::Textures& maps) const {
    return gpu::make_bind_group(device, layout(device),
                                {*maps[0], *maps[1], *maps[2], *maps[3], *maps[4], *maps[5], layers_, tiles_, cells_,
                                 dense != nullptr ? *dense : cells_});
}

}  // namespace limn::render
