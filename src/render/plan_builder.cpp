#include "render/plan_builder.hpp"

#include <algorithm>
#include <atomic>

#include "platform/work_queue.hpp"
#include "render/effect_pipeline.hpp"
#include "render/flash_limit.hpp"
#include "render/uniforms.hpp"

namespace limn::render {
namespace {

/// The GPU memory that the render thread may take to draw scenes like this one. It is taken only when it is needed, and
/// it serves every plan, so plans hold it as one shared headroom.
std::size_t bytes_for_drawing(const scene::Scene& scene) {
    // Live, design, the incoming look and offline frames each have a compositor. Post stages need a second texture.
    constexpr std::size_t compositors = 4;
    const std::size_t composite = gpu::TextureSpec{.size = scene.pack->size, .format = composite_format}.bytes();
    // The output, a full-size capture and a preview each have a warp lookup, a target and perhaps a readback. The
    // output's size is not known here, so it is taken to be the canvas's or 4K, whichever is larger.
    constexpr std::size_t bytes_a_target_pixel = 8 + 4 + 4;
    const std::size_t canvas = scene.pack->size.area();
    const std::size_t output = std::max<std::size_t>(canvas, Size{3840, 2160}.area());
    // The output and live's previews each have a flash limit.
    const std::size_t flash_limits = FlashLimit::bytes_a_pixel * (output + canvas);
    return (compositors * (scene.post.empty() ? 1 : 2) * composite) + (bytes_a_target_pixel * ((2 * output) + canvas)) +
           flash_limits;
}

/// Some drivers finish compiling at the first draw, so this makes a draw of no pixels.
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

/// The order is stable, so that an edit leaves the order of the sums, and with it their rounding, as it was.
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
    LIMN_TRY(device_.check_fits("the pack's canvas", scene->pack->size));
    const gpu::ContentScope content_scope;
    static std::atomic<std::uint64_t> plans_built;
    auto plan = std::make_shared<Plan>(Plan{.scene = std::move(scene), .serial = ++plans_built});
    plan->headroom = LIMN_TRY(device_.hold_headroom("drawing the scene", bytes_for_drawing(*plan->scene)));
    PackParts& parts = parts_of(plan->scene->pack);
    LIMN_TRY(add_masks(*plan, parts));

    for (std::size_t index = 0; index < plan->scene->bindings.size(); ++index) {
        WorkQueue::note_progress();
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
        for (std::size_t slot = 0; slot < draw.images.size(); ++slot)
            draw.images[slot] = LIMN_TRY(feed_for(index, slot, *plan, parts));
        plan->draws.push_back(std::move(draw));
    }
    group_by_pipeline(*plan);
    std::ranges::sort(plan->layer_targets, {}, [](const LayerTarget& target) { return target.draw.binding; });
    if (!plan->scene->post.empty()) LIMN_TRY(add_post(*plan, parts));
    return plan;
}

Result<std::shared_ptr<const Spans>> PlanBuilder::spans_for(const Footprint& footprint, const Plan& plan,
                                                            PackParts& parts) {
    return parts.spans.find_or_make(footprint, [&] {
        count(&Counts::spans);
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
    draw.distances = LIMN_TRY(parts.distances.find_or_make(need, [&] {
        count(&Counts::distances);
        return Distances::build(device_, *plan.scene->pack, need, parts.fields);
    }));
    return {};
}

Result<std::shared_ptr<ImageFeed>> PlanBuilder::feed_for(std::size_t binding, std::size_t slot, Plan& plan,
                                                         PackParts& parts) {
    const scene::Scene& scene = *plan.scene;
    const std::optional<scene::ImageInput>& input = scene.bindings[binding].images[slot];
    if (!input) return nullptr;
    std::vector<std::string> warnings;
    const FeedContext context{
        .device = device_,
        .input = *input,
        .file = input->file.empty() ? nullptr : scene.media.at(input->file),
        .file_error = scene.media_errors.contains(input->file) ? &scene.media_errors.at(input->file) : nullptr,
        .open_video = open_video_,
        .surface_maps = *plan.surface_maps,
        .light_of = [&, reader = binding](std::size_t source) { return add_layer_target(source, reader, plan, parts); },
        .cache = image_parts_,
        .warnings = warnings};
    const auto& drawable = dynamic_cast<const DrawableSource&>(*input->source);
    const std::shared_ptr<ImageFeed> feed = LIMN_TRY(drawable.make_feed(context));
    for (std::string& warning : warnings) {
        plan.warnings.push_back({.severity = Severity::warning,
                                 .text = std::move(warning),
                                 .kind = drawable.warning_kind(),
                                 .bindings = {scene.bindings[binding].id}});
    }
    static const std::shared_ptr<ImageFeed> no_picture = std::make_shared<TextureFeed>(nullptr);
    return feed ? feed : no_picture;
}

Result<std::shared_ptr<const gpu::Picture>> PlanBuilder::add_layer_target(std::size_t binding, std::size_t reader,
                                                                          Plan& plan, PackParts& parts) {
    std::vector<LayerTarget>& targets = plan.layer_targets;
    auto target = std::ranges::find(targets, binding, [](const LayerTarget& each) { return each.draw.binding; });
    if (target == targets.end()) {
        auto picture = LIMN_TRY(parts.layer_targets.find_or_make(targets.size(), [&] {
            return gpu::Picture::create(device_, "a layerRef's light", plan.scene->pack->size);
        }));
        target = targets.insert(targets.end(), {.draw = plan.draws[binding], .picture = std::move(picture)});
    }
    target->readers.push_back(reader);
    return target->picture;
}

Result<> PlanBuilder::add_post(Plan& plan, PackParts& parts) {
    const surface::Pack& pack = *plan.scene->pack;
    PostChain& post = plan.post;
    post.shaders = LIMN_TRY(post_shaders_.find_or_make({}, [&] { return PostShaders::create(device_); }));
    post.scratch =
        LIMN_TRY(parts.post_scratch.find_or_make({}, [&] { return PostShaders::Scratch::create(device_, pack.size); }));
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

Result<SurfaceMaps::Textures> PlanBuilder::add_surface_maps(Plan& plan, PackParts& parts) {
    plan.surface_maps = LIMN_TRY(parts.surface_maps.find_or_make({}, [&]() -> Result<std::shared_ptr<SurfaceMaps>> {
        return std::make_shared<SurfaceMaps>(device_, plan.scene->pack);
    }));
    scene::SurfaceMapSet needed;
    for (const scene::Binding& binding : plan.scene->bindings) needed.merge(binding.surface_maps());
    Report report;
    auto textures = plan.surface_maps->textures(needed, report);
    plan.warnings.insert(plan.warnings.end(), report.problems().begin(), report.problems().end());
    return textures;
}

Result<> PlanBuilder::add_masks(Plan& plan, PackParts& parts) {
    const surface::Pack& pack = *plan.scene->pack;
    plan.masks = LIMN_TRY(parts.masks.find_or_make({}, [&] {
        count(&Counts::mask_stores);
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
        auto dense = parts.dense_masks.find_or_make({}, [&] { return upload_dense_masks(device_, pack); });
        if (!dense) return std::unexpected(dense.error().within(effect.origin));
        plan.dense_masks = *std::move(dense);
    }
    plan.mask_group =
        LIMN_TRY(plan.masks->bind(device_, plan.dense_masks.get(), LIMN_TRY(add_surface_maps(plan, parts))));
    return {};
}

Result<std::shared_ptr<const gpu::Pipeline>> PlanBuilder::pipeline_for(const scene::Effect& effect, const Plan& plan) {
    return pipelines_.find_or_make(effect.wgsl->code(), [&]() -> Result<std::shared_ptr<const gpu::Pipeline>> {
        count(&Counts::pipelines);
        auto compiled = compile_effect(device_, *effect.wgsl, engine_stack_bytes);
        if (!compiled) return fail(Code::invalid, "{}", compiled.error().describe(effect.origin, *effect.wgsl));
        LIMN_TRY(warm_up(device_, *compiled, plan));

        ++*pipelines_alive_;
        const auto destroy = [alive = pipelines_alive_](const gpu::Pipeline* dead) {
            delete dead;
            --*alive;
        };
        return std::shared_ptr<const gpu::Pipeline>(new gpu::Pipeline(*std::move(compiled)), destroy);
    });
}

PlanBuilder::PackParts& PlanBuilder::parts_of(const std::shared_ptr<const surface::Pack>& pack) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(packs_, [](const auto& entry) { return entry.first.expired(); });
    return packs_[pack];
}

void PlanBuilder::count(std::size_t Counts::* counter) {
    const std::scoped_lock lock(mutex_);
    ++(counts_.*counter);
}

PlanBuilder::Counts PlanBuilder::counts() const {
    const std::scoped_lock lock(mutex_);
    return counts_;
}

}  // namespace limn::render
