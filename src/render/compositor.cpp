#include "render/compositor.hpp"

#include <algorithm>
#include <cmath>
#include <thread>
#include <tuple>

namespace limn::render {
namespace {

double reach_now(const scene::Binding& binding, const scene::BindingValues& values) {
    const scene::Reach& reach = binding.effect->descriptor.reach;
    return reach.slot ? std::abs(values.scalars[*reach.slot]) : reach.fixed;
}

}  // namespace

Result<Compositor> Compositor::create(gpu::Device& device) {
    Compositor compositor;
    compositor.device_ = &device;
    compositor.uniforms_ = LIMN_TRY(Uniforms::create(device));
    compositor.stream_ = LIMN_TRY(gpu::UniformStream::create(device));
    compositor.lanes_.reserve(limits::bindings * limits::image_inputs);
    compositor.images_.resize(limits::bindings);
    LIMN_TRY(compositor.fit(compositor.sum_, {1, 1}));
    compositor.composite_ = compositor.sum_;
    return compositor;
}

Result<> Compositor::fit(SharedPicture& picture, Size size) {
    if (!picture || picture->size() != size)
        picture = std::make_shared<gpu::Picture>(LIMN_TRY(gpu::Picture::create(*device_, "the composite", size)));
    return {};
}

Result<> Compositor::draw(gpu::Commands& commands, const Plan& plan, const scene::FrameValues& values, Split split) {
    const scene::Scene& scene = *plan.scene;
    LIMN_TRY(fit(sum_, scene.pack->size));
    if (scene.post.empty()) {
        spare_.reset();
    } else {
        LIMN_TRY(fit(spare_, scene.pack->size));
    }
    const Frame frame{commands, plan, values, split, uniforms_.fill(scene, values)};
    const int callers_tag = commands.tag();
    draw_images(frame);
    draw_layer_targets(frame);
    commands.set_tag(callers_tag);
    draw_bindings(frame);
    draw_post(frame);
    commands.set_tag(callers_tag);
    uniforms_.upload();
    stream_.upload();
    return {};
}

Compositor::Lane& Compositor::lane_of(const Draw& draw, std::size_t slot, const Plan& plan,
                                      const scene::FrameValues& values) {
    const scene::BindingValues& now = values.bindings[draw.binding];
    const std::optional<scene::ImageInput>& input = plan.scene->bindings[draw.binding].images[slot];
    const Lane wanted{.feed = draw.images[slot].get(),
                      .position = now.playheads[slot],
                      .is_waiting = now.is_waiting[slot],
                      .playhead = {.viewer = this,
                                   .lane = lanes_.size(),
                                   .seconds = now.is_waiting[slot] ? 0 : now.playheads[slot],
                                   .runs_backwards = input && input->rate < 0,
                                   .loops = !input || input->loops,
                                   .is_after_seek = values.is_after_seek,
                                   .clock_seconds = values.transport.seconds}};
    const auto identity = [](const Lane& lane) {
        const ImageFeed::Playhead& playhead = lane.playhead;
        return std::tuple(lane.feed, lane.position, lane.is_waiting, playhead.loops, playhead.runs_backwards);
    };
    const auto found = std::ranges::find(lanes_, identity(wanted), identity);
    return found != lanes_.end() ? *found : lanes_.emplace_back(wanted);
}

bool Compositor::follow_clips(const Plan& plan, const scene::FrameValues& values) {
    lanes_.clear();
    bool are_ready = true;
    for (const Draw& draw : plan.draws) {
        for (std::size_t slot = 0; slot < draw.images.size(); ++slot) {
            if (draw.images[slot]) are_ready &= draw.images[slot]->prefetch(lane_of(draw, slot, plan, values).playhead);
        }
    }
    return are_ready;
}

void Compositor::await_clips(const Plan& plan, const scene::FrameValues& values) {
    while (!follow_clips(plan, values)) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

void Compositor::draw_images(const Frame& frame) {
    lanes_.clear();
    for (const Draw& draw : frame.plan.draws) {
        images_[draw.binding] = {};
        for (std::size_t slot = 0; slot < draw.images.size(); ++slot) {
            if (draw.images[slot]) draw_image(frame, draw, slot);
        }
    }
}

void Compositor::draw_image(const Frame& frame, const Draw& draw, std::size_t slot) {
    Lane& lane = lane_of(draw, slot, frame.plan, frame.values);
    // A clip that is faded out stays decoded, since a cue may bring it back at any moment.
    // One whose start is still to come has its first frames ready.
    if (frame.values.bindings[draw.binding].opacity == 0 || lane.is_waiting) {
        draw.images[slot]->prefetch(lane.playhead);
        uniforms_.image(draw.binding, slot).size = {};
        return;
    }
    if (frame.split == Split::by_effect) frame.commands.set_tag(static_cast<int>(draw.binding));
    if (!lane.image) lane.image = draw.images[slot]->draw(frame.commands, stream_, lane.playhead);
    const auto& [picture, size, texels, is_coverage] = *lane.image;
    images_[draw.binding][slot] = picture;
    ImageBlock& block = uniforms_.image(draw.binding, slot);
    block.size = {static_cast<float>(size.width), static_cast<float>(size.height)};
    block.texels = std::to_underlying(texels);
    block.is_coverage = is_coverage ? 1 : 0;
}

void Compositor::draw_layer_targets(const Frame& frame) {
    const auto is_drawn = [&](std::size_t binding) { return frame.values.bindings[binding].opacity > 0; };
    for (const LayerTarget& target : frame.plan.layer_targets) {
        if (std::ranges::none_of(target.readers, is_drawn)) continue;
        if (frame.split == Split::by_effect) frame.commands.set_tag(static_cast<int>(target.draw.binding));
        draw_in_one_pass(frame, {&target.draw, 1}, *target.picture, gpu::Commands::Start::from_transparent);
    }
}

void Compositor::draw_in_one_pass(const Frame& frame, std::span<const Draw> draws, const gpu::Picture& target,
                                  gpu::Commands::Start start) {
    const gpu::Pass pass = frame.commands.begin_pass("composite", target.view(), start);
    pass.bind(1, frame.plan.mask_group);
    const gpu::Pipeline* in_use = nullptr;
    // Bindings with no plane or image to place can share what the last one bound, if their distances are the same.
    std::optional<const Distances*> shareable;
    for (const Draw& draw : draws) {
        const scene::BindingValues& now = frame.values.bindings[draw.binding];
        if (now.opacity == 0) continue;
        const double reach = reach_now(frame.plan.scene->bindings[draw.binding], now);
        frame.blocks[draw.binding].only_on_mask = draw.bounds == scene::Bounds::mask && reach == 0 ? 1 : 0;
        if (std::exchange(in_use, draw.pipeline.get()) != draw.pipeline.get()) pass.use(*draw.pipeline);
        const auto wanted = uniforms_.has_placement(draw.binding) ? std::nullopt : std::optional(draw.distances.get());
        if (wanted && wanted == shareable) {
            uniforms_.bind_values(pass, draw.binding);
        } else {
            uniforms_.bind(pass, draw.binding, images_[draw.binding], draw.distances.get());
        }
        shareable = wanted;
        draw.spans->draw(pass, reach, now.picked);
    }
}

void Compositor::draw_bindings(const Frame& frame) {
    using Start = gpu::Commands::Start;
    const Plan& plan = frame.plan;
    draw_in_one_pass(frame, frame.split == Split::no ? std::span(plan.draws) : std::span<const Draw>(), *sum_,
                     Start::from_black);
    for (auto first = plan.draws.begin(); frame.split == Split::by_effect && first != plan.draws.end();) {
        const auto end =
            std::find_if(first, plan.draws.end(), [&](const Draw& draw) { return draw.pipeline != first->pipeline; });
        frame.commands.set_tag(static_cast<int>(first->binding));
        draw_in_one_pass(frame, {std::exchange(first, end), end}, *sum_, Start::as_it_is);
    }
    composite_ = sum_;
}

void Compositor::draw_post(const Frame& frame) {
    const scene::Scene& scene = *frame.plan.scene;
    const PostChain& post = frame.plan.post;
    for (std::size_t index = 0; index < scene.post.size(); ++index) {
        PostShaders::Step step{.kind = scene.post[index].kind,
                               .values = frame.values.post[index],
                               .seconds = frame.values.transport.seconds};
        if (step.values.opacity == 0) continue;
        if (frame.split == Split::by_effect) frame.commands.set_tag(static_cast<int>(scene.bindings.size() + index));
        if (scene.post[index].is_selective) step.selected = draw_selection(frame, index);
        if (step.selected && step.selected->empty()) continue;
        const bool is_in_sum = composite_ == sum_;
        const SharedPicture& to = is_in_sum ? spare_ : sum_;
        post.shaders->draw(frame.commands, stream_, step, *post.scratch, is_in_sum ? *sum_ : *spare_, *to);
        composite_ = to;
    }
}

Rect Compositor::draw_selection(const Frame& frame, std::size_t stage) {
    const PostChain& post = frame.plan.post;
    const auto& [spans, boxes] = post.selections[stage];
    const std::optional<std::uint32_t> picked = frame.values.post[stage].picked;
    const gpu::Pass pass = frame.commands.begin_pass("selection", post.scratch->selection.view());
    pass.use(*post.mask_pipeline);
    uniforms_.bind(pass, frame.plan.scene->bindings.size());
    pass.bind(1, frame.plan.mask_group);
    spans->draw(pass, 0, picked);
    return picked ? boxes[*picked] : surface::bounding_box(boxes);
}

}  // namespace limn::render
