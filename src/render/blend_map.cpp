#include "render/blend_map.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace limn::render {
namespace {

constexpr WGPUTextureFormat blend_format = WGPUTextureFormat_RG16Float;

/// Edge in blend_bake.wgsl.
struct alignas(8) BlendEdge {
    std::array<float, 2> start;
    std::array<float, 2> end;
    std::uint32_t is_faded;
};

/// Bake in blend_bake.wgsl.
struct BlendBlock {
    struct alignas(16) Outline {
        std::array<float, 2> low;
        std::array<float, 2> high;
        std::uint32_t first_edge;
        std::uint32_t edge_count;
    };

    std::array<float, 2> size;
    std::array<float, 2> canvas;
    std::array<float, 2> scale;
    std::array<float, 2> offset;
    std::uint32_t picture_count;
    std::uint32_t frame_count;
    float max_overlap;
    std::array<Outline, 2 * limits::outputs> outlines;
};

std::array<float, 2> in_scale(Uv point, Uv scale) {
    return in_floats({point.u * scale.u, point.v * scale.v});
}

BlendBlock::Outline add_outline(const warp::Blend::Outline& outline, Uv scale, std::vector<BlendEdge>& edges) {
    // A pixel on the outline may be a little outside it.
    constexpr float margin = 1;
    constexpr float far = 1e9;
    BlendBlock::Outline block{.low = {far, far},
                              .high = {-far, -far},
                              .first_edge = static_cast<std::uint32_t>(edges.size()),
                              .edge_count = static_cast<std::uint32_t>(outline.size())};
    for (const warp::Blend::Edge& edge : outline) {
        edges.push_back({in_scale(edge.from, scale), in_scale(edge.to, scale), edge.is_faded ? 1U : 0U});
        for (std::size_t axis = 0; axis < 2; ++axis) {
            block.low[axis] = std::min(block.low[axis], edges.back().start[axis] - margin);
            block.high[axis] = std::max(block.high[axis], edges.back().start[axis] + margin);
        }
    }
    return block;
}

}  // namespace

Result<BlendMap> BlendMap::create(gpu::Device& device) {
    using enum gpu::Slot;
    BlendMap map;
    map.device_ = &device;
    map.shader_ = LIMN_TRY(
        FullscreenShader::create(device, "blend_bake.wgsl", blend_format, {uniform, storage, unfiltered_texture}));
    map.settings_ = LIMN_TRY(gpu::Buffer::create(device, "the blend", WGPUBufferUsage_Uniform, sizeof(BlendBlock)));
    return map;
}

Result<> BlendMap::update(gpu::Commands& commands, const warp::PlacedOutput& output, const WarpLookup& lookup, Uv fit) {
    Baked wanted{output.blend, lookup.revision(), output.view, fit};
    if (baked_ == wanted) return {};
    const Size size = lookup.texture()->size();
    if (!texture_ || texture_->size() != size) {
        texture_ = std::make_shared<gpu::Texture>(
            LIMN_TRY(gpu::Texture::create(*device_, {.label = "the blend", .size = size, .format = blend_format})));
    }

    const warp::Blend& blend = *output.blend;
    const Uv extent = output.view.extent();
    BlendBlock block{.size = {static_cast<float>(size.width), static_cast<float>(size.height)},
                     .canvas = in_scale({1, 1}, blend.scale),
                     .scale = in_scale({fit.u * extent.u, fit.v * extent.v}, blend.scale),
                     .offset = in_scale(output.view.to_canvas({(1 - fit.u) / 2, (1 - fit.v) / 2}), blend.scale),
                     .picture_count = static_cast<std::uint32_t>(blend.pictures.size()),
                     .frame_count = static_cast<std::uint32_t>(blend.frames.size()),
                     .max_overlap = static_cast<float>(blend.max_overlap)};
    std::vector<BlendEdge> edges;
    std::size_t count = 0;
    for (const auto* outlines : {&blend.pictures, &blend.frames}) {
        for (const warp::Blend::Outline& each : *outlines)
            block.outlines[count++] = add_outline(each, blend.scale, edges);
    }
    if (const std::size_t bytes = std::bit_ceil(edges.size()) * sizeof(BlendEdge); edges_.bytes() < bytes)
        edges_ = LIMN_TRY(gpu::Buffer::create(*device_, "the blend's edges", WGPUBufferUsage_Storage, bytes));
    settings_.write_one(block);
    edges_.write(std::span<const BlendEdge>(edges));
    LIMN_TRY(shader_.bind(*device_, {settings_, edges_, *lookup.texture()}));
    shader_.draw(commands, texture_->view());
    baked_ = std::move(wanted);
    return {};
}

}  // namespace limn::render
