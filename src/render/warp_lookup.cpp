#include "render/warp_lookup.hpp"

#include <array>

namespace limn::render {
namespace {

constexpr WGPUTextureFormat lookup_format = WGPUTextureFormat_RG32Float;

/// Bake in warp_bake.wgsl.
struct BakeBlock {
    struct Handle {
        std::array<float, 2> dest;
        std::array<float, 2> weight;
        alignas(16) float radius;
    };

    std::array<std::array<float, 4>, 3> output_to_source;
    std::array<float, 2> size;
    std::array<std::uint32_t, 2> flip;
    std::uint32_t handle_count;
    std::uint32_t has_field;
    std::array<std::uint32_t, 2> field_grid;
    std::array<Handle, limits::warp_points> handles;
};

BakeBlock bake_block_of(const warp::Warp& warp, Size output) {
    const warp::Alignment& alignment = warp.alignment();
    BakeBlock block{.size = {static_cast<float>(output.width), static_cast<float>(output.height)},
                    .flip = {alignment.flip_h ? 1U : 0U, alignment.flip_v ? 1U : 0U},
                    .handle_count = static_cast<std::uint32_t>(alignment.enabled ? alignment.points.size() : 0)};
    const warp::Homography base = alignment.enabled ? warp.output_to_source() : warp::Homography{};
    for (std::size_t i = 0; i < base.rows.size(); ++i)
        block.output_to_source[i / 3][i % 3] = static_cast<float>(base.rows[i]);
    for (std::size_t k = 0; k < block.handle_count; ++k) {
        block.handles[k] = {.dest = in_floats(alignment.points[k].dest),
                            .weight = in_floats(warp.weights()[k]),
                            .radius = static_cast<float>(alignment.points[k].radius)};
    }
    if (alignment.enabled && alignment.field) {
        block.has_field = 1;
        block.field_grid = {static_cast<std::uint32_t>(alignment.field->grid().width),
                            static_cast<std::uint32_t>(alignment.field->grid().height)};
    }
    return block;
}

}  // namespace

Result<WarpLookup> WarpLookup::create(gpu::Device& device) {
    WarpLookup lookup;
    lookup.device_ = &device;
    lookup.shader_ = LIMN_TRY(
        FullscreenShader::create(device, "warp_bake.wgsl", lookup_format, {gpu::Slot::uniform, gpu::Slot::storage}));
    lookup.settings_ = LIMN_TRY(gpu::Buffer::create(device, "the warp", WGPUBufferUsage_Uniform, sizeof(BakeBlock)));
    constexpr std::size_t field_bytes = 2 * sizeof(float) * limits::warp_field_side * limits::warp_field_side;
    lookup.field_ = LIMN_TRY(gpu::Buffer::create(device, "the warp's field", WGPUBufferUsage_Storage, field_bytes));
    LIMN_TRY(lookup.shader_.bind(device, {lookup.settings_, lookup.field_}));
    return lookup;
}

Result<> WarpLookup::update(gpu::Commands& commands, const warp::Warp& warp, Size output) {
    if (!texture_ || texture_->size() != output) {
        texture_ = std::make_shared<gpu::Texture>(LIMN_TRY(
            gpu::Texture::create(*device_, {.label = "the warp's lookup", .size = output, .format = lookup_format})));
        baked_.reset();
    }
    if (baked_ == warp.alignment()) return {};
    settings_.write_one(bake_block_of(warp, output));
    if (const auto& field = warp.alignment().field) field_.write(field->offsets());
    shader_.draw(commands, texture_->view());
    baked_ = warp.alignment();
    ++revision_;
    return {};
}

}  // namespace limn::render
