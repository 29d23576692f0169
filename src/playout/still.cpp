#include "playout/still.hpp"

#include "gpu/readback.hpp"
#include "input/audio_feed.hpp"
#include "surface/on_surface.hpp"
#include "warp/blend.hpp"

namespace limn::playout {
namespace {

/// The output that the options ask for, blended with all that are enabled.
Result<warp::PlacedOutput> output_for_still(std::vector<warp::PlacedOutput> outputs, const StillOptions& options,
                                            Size canvas) {
    if (options.ambient && !options.output.empty())
        return fail(Code::invalid, "a picture on the surface shows the whole canvas, so it takes no output");
    // The alignment is what lays the canvas on the surface, so the surface shows the canvas with no warp.
    if (options.ambient) return warp::PlacedOutput{};
    std::vector<warp::Coverage> coverages;
    for (const warp::PlacedOutput& each : outputs) {
        const Size size = options.size.value_or(each.view.pixels(canvas));
        coverages.push_back({warp::Footprint::of(each, size, canvas), each.spec.is_enabled});
    }
    warp::set_blends(outputs, coverages, canvas);
    return warp::choose_output(outputs, options.output);
}

}  // namespace

Result<StillRenderer> StillRenderer::create(gpu::Device& device, const render::Plan& plan,
                                            const project::OutputSettings& settings,
                                            const std::optional<Image>& keep_out, const StillOptions& options) {
    StillRenderer made;
    made.device_ = &device;
    made.plan_ = &plan;
    made.settings_ = &settings;
    made.options_ = options;
    if (keep_out) made.keep_out_ = LIMN_TRY(render::KeepOut::upload(device, *keep_out));
    const Size canvas = plan.scene->pack->size;
    made.output_ = LIMN_TRY(output_for_still(settings.outputs, options, canvas));
    made.output_.pattern = options.pattern;
    // A small picture of the surface is drawn at full size and then shrunk, so that its thin lines stay whole.
    const Size size = options.size.value_or(made.output_.view.pixels(canvas));
    const bool is_shrunk = options.ambient && size.width <= canvas.width && size.height <= canvas.height;
    const gpu::TextureSpec spec{.label = "the still", .size = is_shrunk ? canvas : size};
    made.target_ = LIMN_TRY(gpu::Texture::create(device, spec));
    made.compositor_ = std::make_unique<render::Compositor>(LIMN_TRY(render::Compositor::create(device)));
    made.final_pass_ = LIMN_TRY(render::FinalPass::create(device, spec.format));
    return made;
}

Result<Image> StillRenderer::render(double seconds) {
    const scene::Scene& scene = *plan_->scene;
    const project::OperatorState& session = settings_->session;
    const Transport transport = scene.transport_at(seconds);
    const Audio audio = options_.idle_beat ? input::synthetic_beat(transport.beats(), transport.bpm) : Audio{};
    scene::Evaluator evaluator;
    const scene::FrameValues& values = evaluator.seek(scene, {transport, audio, session.knobs});

    compositor_->await_clips(*plan_, values);
    gpu::Commands commands(*device_);
    LIMN_TRY(compositor_->draw(commands, *plan_, values));
    const bool is_dark = !output_.spec.is_enabled && output_.pattern == warp::Pattern::none;
    LIMN_TRY(final_pass_.draw(commands,
                              {.composite = compositor_->composite(),
                               .masters = session.knobs.masters,
                               .output = output_,
                               .highlights = scene.highlights,
                               .outputs = settings_->outputs,
                               .dimmer = is_dark ? 0 : session.settings.output_level(),
                               .keep_out = keep_out_ ? &*keep_out_ : nullptr},
                              {target_.view(), target_.size()}));
    LIMN_TRY(commands.submit());
    Image light = LIMN_TRY(gpu::read_rgb(*device_, target_));
    if (!options_.ambient) return light;
    return resized(surface::on_surface(*scene.pack, std::move(light), *options_.ambient),
                   options_.size.value_or(target_.size()));
}

}  // namespace limn::playout
