#include "bench/full_canvas.hpp"

#include <algorithm>

#include "bench/bench_files.hpp"
#include "platform/stack.hpp"
#include "render/effect_pipeline.hpp"
#include "render/mask_store.hpp"

namespace limn::bench {
namespace {

/// limn_Pass in full_canvas.wgsl.
struct alignas(256) PassBlock {
    std::array<float, 4> bbox;
    std::array<float, 2> centroid;
    float seed;
    std::uint32_t slice;
    std::uint32_t index;
};

PassBlock block_of(const surface::Layer& layer, surface::Slice slice, std::uint32_t index) {
    using scene::narrowed;
    const auto& [min, max, centroid] = layer.placement;
    return {.bbox = {narrowed(min.u), narrowed(min.v), narrowed(max.u), narrowed(max.v)},
            .centroid = {narrowed(centroid.u), narrowed(centroid.v)},
            .seed = layer.seed(),
            .slice = slice,
            .index = index};
}

Result<gpu::Pipeline> compile(const gpu::Device& device, const scene::WgslText& wgsl,
                              const gpu::BindGroupLayout& passes) {
    const render::EffectShader shader(wgsl, text_of(bench_files, "full_canvas.wgsl"));
    const gpu::BindGroupLayout uniforms = render::Uniforms::layout(device);
    const gpu::BindGroupLayout image = render::Uniforms::images_layout(device);
    const gpu::BindGroupLayout distances = render::Distances::layout(device);
    Result<gpu::Pipeline> pipeline;
    LIMN_TRY(run_with_stack(render::engine_stack_bytes, [&] {
        pipeline = gpu::make_pipeline(device, {.label = "full canvas",
                                               .wgsl = shader.text(),
                                               .layouts = {uniforms.get(), passes.get(), image.get(), distances.get()},
                                               .format = render::composite_format,
                                               .additive = true});
    }));
    return pipeline;
}

}  // namespace

Result<FullCanvas> FullCanvas::create(gpu::Device& device, std::shared_ptr<const scene::Scene> scene,
                                      const std::vector<bool>& boxed) {
    FullCanvas made;
    made.scene_ = std::move(scene);
    const surface::Pack& pack = *made.scene_->pack;
    const std::vector<scene::Binding>& bindings = made.scene_->bindings;
    constexpr auto map = gpu::Slot::texture;
    const gpu::BindGroupLayout layout = gpu::make_layout(
        device, {map, map, map, map, map, map, gpu::Slot::uniform_at_offset, gpu::Slot::texture_array});
    scene::SurfaceMapSet needed;

    std::vector<PassBlock> blocks;
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        const scene::Binding& binding = bindings[index];
        needed.merge(binding.surface_maps());
        gpu::Pipeline& pipeline = made.pipelines_[binding.effect->wgsl->text()];
        if (!pipeline) pipeline = LIMN_TRY(compile(device, *binding.effect->wgsl, layout));
        for (std::uint32_t member = 0; member < binding.members.size(); ++member) {
            const surface::Layer& layer = pack.layers[binding.members[member]];
            Pass pass{.binding = index,
                      .member = member,
                      .pipeline = &pipeline,
                      .offset = static_cast<std::uint32_t>(blocks.size() * sizeof(PassBlock))};
            if (index < boxed.size() && boxed[index]) pass.box = surface::bounding_box(layer.mask.coverage());
            made.passes_.push_back(pass);
            blocks.push_back(block_of(layer, binding.members[member], member));
        }
    }
    std::ranges::sort(made.passes_, {}, [&](const Pass& pass) {
        return std::pair(pack.layers[bindings[pass.binding].members[pass.member]].z, pass.offset);
    });

    blocks.emplace_back();  // So that there is one to bind in a scene with no passes.
    made.pass_blocks_ =
        LIMN_TRY(gpu::Buffer::holding<PassBlock>(device, "the passes", WGPUBufferUsage_Uniform, blocks));
    made.uniforms_ = LIMN_TRY(render::Uniforms::create(device));
    made.masks_ = LIMN_TRY(render::upload_dense_masks(device, pack));
    Report ignored;
    const auto maps = LIMN_TRY(render::SurfaceMaps(device, made.scene_->pack).textures(needed, ignored));
    made.group_ = LIMN_TRY(gpu::make_bind_group(device, layout,
                                                {*maps[0],
                                                 *maps[1],
                                                 *maps[2],
                                                 *maps[3],
                                                 *maps[4],
                                                 *maps[5],
                                                 {made.pass_blocks_, sizeof(PassBlock)},
                                                 made.masks_}));
    made.composite_ = LIMN_TRY(gpu::Texture::create(
        device, {.label = "the plain composite", .size = pack.size, .format = render::composite_format}));
    return made;
}

std::vector<FullCanvas::Pass> FullCanvas::passes(const scene::FrameValues& values) const {
    std::vector<Pass> active = passes_;
    std::erase_if(active, [&](const Pass& pass) {
        return values.bindings[pass.binding].picked.value_or(pass.member) != pass.member;
    });
    return active;
}

void FullCanvas::draw(gpu::Commands& commands, const scene::FrameValues& values, std::span<const Pass> passes,
                      Scissor scissor) {
    uniforms_.fill(*scene_, values);
    uniforms_.upload();
    const gpu::Pass target = commands.begin_pass("full canvas", composite_.view());
    for (const Pass& pass : passes) {
        if (scissor == Scissor::to_box) target.scissor(pass.box.value_or(Rect::covering(composite_.size())));
        target.use(*pass.pipeline);
        uniforms_.bind(target, pass.binding);
        target.bind(1, group_, pass.offset);
        target.draw(3);
    }
}

}  // namespace limn::bench
