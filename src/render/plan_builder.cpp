#include "render/plan_builder.hpp"

#include <algorithm>
#include <atomic>

#include "render/effect_pipeline.hpp"
#include "render/reuse.hpp"
#include "render/uniforms.hpp"

namespace limn::render {
namespace {

/// The render thread makes a leg's composites, and must find room for them.
Result<gpu::Device::Reservation> reserve_composites(gpu::Device& device, Size canvas, std::size_t count) {
    return device.reserve("the composite",
                          count * gpu::TextureSpec{.size = canvas, .format = composite_format}.bytes());
}

/// Some drivers finish compiling at the first draw, so this makes one, of no pixels.
Result<> warm_up(gpu::Device& device, const gpu::Pipeline& pipeline, const Plan& plan) {
    const Uniforms uniforms = LIMN_TRY(Uniforms::create(device));
    const gpu::Buffer empty_span =
        LIMN_TRY(gpu::Buffer::create(device, "warm-up", WGPUBufferUsage_Vertex, sizeof(Span)));
    const gpu::Texture target =
        LIMN_TRY(gpu::Texture::create(device, {.label = "warm-up", .size = {1, 1}, .format = composite_format}));
    gpu::Commands commands(device);
    {
        const gpu::Pass pass = commands.begin_pass("warm-up", target.view());
        pass.use(pipeline);
        uniforms.bind(pass, 0);
        pass.bind(1, plan.mask_group);
        pass.use_instances(empty_span);
        pass.draw(4);
    }
    LIMN_TRY(commands.submit());
    return {};
}

/// Stable, so that an edit leaves the order of the sums, and with it their rounding, as it was.
void group_by_pipeline(Plan& plan) {
    std::vector<Draw>& draws = plan.draws;
    std::map<const gpu::Pipeline*, std::size_t> first_use;
    for (const Draw& draw : draws) first_use.try_emplace(draw.pipeline.get(), draw.binding);
    plan.pipeline_count = first_use.size();
    std::ranges::sort(draws, {},
                      [&](const Draw& draw) { return std::pair(first_use[draw.pipeline.get()], draw.binding); });
}

}  // namespace

Result<std::shared_ptr<const Plan>> PlanBuilder::build(std::shared_ptr<const scene::Scene> scene,
                                                       std::span<const scene::Bounds> bounds) {
    forget_dead_parts();
    static std::atomic<std::uint64_t> plans_built;
    auto plan = std::make_shared<Plan>(Plan{.scene = std::move(scene), .serial = ++plans_built});
    PackParts& parts = packs_[plan->scene->pack];
    LIMN_TRY(add_masks(*plan, parts));

    for (std::size_t index = 0; index < plan->scene->bindings.size(); ++index) {
        const scene::Binding& binding = plan->scene->bindings[index];
        const scene::Reach& reach = binding.effect->descriptor.reach;
        const Footprint footprint{.members = binding.members,
                                  .bounds = bounds[index],
                                  .reach = reach.slot ? std::nullopt : std::optional(reach.fixed)};
        Draw draw{.binding = index,
                  .bounds = bounds[index],
                  .follows_clock = binding.effect->wgsl->uses_clock(),
                  .follows_audio = binding.effect->wgsl->uses_audio()};
        draw.pipeline = LIMN_TRY(pipeline_for(*binding.effect, *plan));
        draw.spans = LIMN_TRY(spans_for(footprint, *plan, parts));
        LIMN_TRY(add_distances(draw, *plan, parts));
        LIMN_TRY(add_image(draw, *plan, parts));
        plan->draws.push_back(std::move(draw));
    }
    group_by_pipeline(*plan);
    std::ranges::sort(plan->layer_targets, {}, [](const LayerTarget& light) { return light.draw.binding; });
    if (!plan->scene->post.empty()) LIMN_TRY(add_post(*plan, parts));
    return plan;
}

Result<std::shared_ptr<const Spans>> PlanBuilder::spans_for(const Footprint& footprint, const Plan& plan,
                                                            PackParts& parts) {
    return reuse_or(parts.spans[footprint], [&] {
        ++counts_.spans;
        return Spans::build(device_, *plan.scene->pack, footprint);
    });
}

Result<> PlanBuilder::add_distances(Draw& draw, const Plan& plan, PackParts& parts) {
    const scene::Binding& binding = plan.scene->bindings[draw.binding];
    const scene::WgslText& wgsl = *binding.effect->wgsl;
    if (!wgsl.uses_edge_distance() && !wgsl.uses_path_distance()) return {};
    const Distances::Need need{.members = binding.members,
                               .edges = wgsl.uses_edge_distance(),
                               .paths_from = wgsl.uses_path_distance() ? std::optional(binding.origin) : std::nullopt};
    draw.distances = LIMN_TRY(reuse_or(parts.distances[need], [&] {
        ++counts_.distances;
        return Distances::build(device_, *plan.scene->pack, need, parts.fields);
    }));
    return {};
}

Result<> PlanBuilder::add_image(Draw& draw, Plan& plan, PackParts& parts) {
    const std::optional<scene::ImageSource>& image = plan.scene->bindings[draw.binding].image;
    if (!image) return {};
    if (const retro::Settings* settings = image->generator()) {
        draw.generator = LIMN_TRY(generators_.for_source(device_, *settings, image->size));
    } else if (const scene::ClipSource* clip = image->clip()) {
        const auto video = videos_.of(device_, clip->file);
        if (!video) plan.warnings.push_back(video.error().message + "; its regions stay dark");
        draw.video = video.value_or(nullptr);
    } else {
        std::vector<LayerTarget>& lights = plan.layer_targets;
        const std::size_t read = image->layer()->binding;
        auto light = std::ranges::find(lights, read, [](const LayerTarget& each) { return each.draw.binding; });
        if (light == lights.end()) {
            auto picture = LIMN_TRY(reuse_or(parts.layer_targets.at(lights.size()), [&] {
                return gpu::Picture::create(device_, "a layerRef's light", image->size);
            }));
            light = lights.insert(lights.end(), {.draw = plan.draws[read], .picture = std::move(picture)});
        }
        light->readers.push_back(draw.binding);
        draw.light_read = light->picture;
    }
    return {};
}

Result<> PlanBuilder::add_post(Plan& plan, PackParts& parts) {
    const surface::Pack& pack = *plan.scene->pack;
    PostChain& post = plan.post;
    post.shaders = LIMN_TRY(reuse_or(post_shaders_, [&] { return PostShaders::create(device_); }));
    post.scratch = LIMN_TRY(reuse_or(parts.post_scratch, [&]() -> Result<PostShaders::Scratch> {
        const auto scratch = LIMN_TRY(reserve_composites(device_, pack.size, 2));
        return PostShaders::Scratch::create(device_, pack.size);
    }));
    const scene::Effect mask_alone{.wgsl = std::make_shared<scene::WgslText>(
                                       "fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> { return vec4<f32>(mask); }")};
    for (const scene::PostStage& stage : plan.scene->post) {
        PostChain::Selection& selection = post.selections.emplace_back();
        if (!stage.is_selective) continue;
        post.mask_pipeline = LIMN_TRY(pipeline_for(mask_alone, plan));
        selection.spans = LIMN_TRY(spans_for({.members = stage.members, .reach = 0}, plan, parts));
        for (const surface::Slice slice : stage.members)
            selection.boxes.push_back(surface::bounding_box(pack.layers[slice].mask.coverage()));
    }
    return {};
}

Result<> PlanBuilder::add_masks(Plan& plan, PackParts& parts) {
    const surface::Pack& pack = *plan.scene->pack;
    plan.masks = LIMN_TRY(reuse_or(parts.masks, [&]() -> Result<MaskStore> {
        const auto scratch = LIMN_TRY(reserve_composites(device_, pack.size, 1));
        ++counts_.mask_stores;
        return MaskStore::upload(device_, pack);
    }));
    for (const scene::Binding& binding : plan.scene->bindings) {
        const scene::Effect& effect = *binding.effect;
        if (!effect.wgsl->names("mask_atlas")) continue;
        if (pack.layers.size() > limits::mask_atlas_regions) {
            return fail(Code::too_large,
                        "{}: mask_atlas has a limit of {} regions, and the pack has {}; use sample_mask", effect.origin,
                        limits::mask_atlas_regions, pack.layers.size());
        }
        auto dense = reuse_or(parts.dense_masks, [&] { return upload_dense_masks(device_, pack); });
        if (!dense) return std::unexpected(dense.error().within(effect.origin));
        plan.dense_masks = *std::move(dense);
    }
    plan.mask_group = LIMN_TRY(plan.masks->bind(device_, plan.dense_masks.get()));
    return {};
}

Result<std::shared_ptr<const gpu::Pipeline>> PlanBuilder::pipeline_for(const scene::Effect& effect, const Plan& plan) {
    std::weak_ptr<const gpu::Pipeline>& known = pipelines_[effect.wgsl->code()];
    if (auto living = known.lock()) return living;
    ++counts_.pipelines;
    auto compiled = compile_effect(device_, *effect.wgsl, engine_stack_bytes);
    if (!compiled) return fail(Code::invalid, "{}", compiled.error().describe(effect.origin, *effect.wgsl));
    LIMN_TRY(warm_up(device_, *compiled, plan));

    ++*pipelines_alive_;
    std::shared_ptr<const gpu::Pipeline> pipeline(new gpu::Pipeline(*std::move(compiled)),
                                                  [alive = pipelines_alive_](const gpu::Pipeline* dead) {
                                                      delete dead;
                                                      --*alive;
                                                  });
    known = pipeline;
    return pipeline;
}

void PlanBuilder::forget_dead_parts() {
    forget_the_dead(pipelines_);
    std::erase_if(packs_, [](const auto& entry) { return entry.first.expired(); });
    for (auto& [pack, parts] : packs_) {
        forget_the_dead(parts.spans);
        forget_the_dead(parts.distances);
        forget_the_dead(parts.fields);
    }
}

}  // namespace limn::render
