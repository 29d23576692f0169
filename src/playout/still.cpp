#include "playout/still.hpp"

#include "gpu/readback.hpp"
#include "input/audio_feed.hpp"
#include "surface/on_surface.hpp"

namespace limn::playout {

Result<StillRenderer> StillRenderer::create(gpu::Device& device, const render::Plan& plan,
                                            const project::OutputSettings& settings,
                                            const std::optional<Image>& keep_out, StillOptions options) {
    StillRenderer made;
    made.device_ = &device;
    made.plan_ = &plan;
    made.settings_ = &settings;
    made.options_ = options;
    if (keep_out) made.keep_out_ = LIMN_TRY(render::KeepOut::upload(device, *keep_out));
    // A small picture of the surface is drawn at full size and then shrunk, so that its thin lines stay whole.
    const Size canvas = plan.scene->pack->size;
    const Size size = options.size.value_or(canvas);
    const bool is_shrunk = options.ambient && size.width <= canvas.width && size.height <= canvas.height;
    const gpu::TextureSpec spec{.label = "the still", .size = is_shrunk ? canvas : size};
    made.target_ = LIMN_TRY(gpu::Texture::create(device, spec));
    made.compositor_ = std::make_unique<render::Compositor>(LIMN_TRY(render::Compositor::create(device)));
    made.final_pass_ = LIMN_TRY(render::FinalPass::create(device, spec.format));
    return made;
}

Result<Image> StillRenderer::render(double seconds) {
    static const warp::Warp unwarped;
    const scene::Scene& scene = *plan_->scene;
    const project::OperatorState& session = settings_->session;
    const Transport transport = scene.transport_at(seconds);
    const Audio audio = options_.idle_beat ? input::synthetic_beat(transport.beats(), transport.bpm) : Audio{};
    scene::Evaluator evaluator;
    const scene::FrameValues& values = evaluator.seek(scene, {transport, audio, session.knobs});

    compositor_->await_clips(*plan_, values);
    gpu::Commands commands(*device_);
    LIMN_TRY(compositor_->draw(commands, *plan_, values));
    // The alignment is what lays the canvas on the surface, so the surface shows the canvas with no warp.
    LIMN_TRY(final_pass_.draw(commands,
                              {.composite = compositor_->composite(),
                               .masters = session.knobs.masters,
                               .warp = options_.ambient ? unwarped : settings_->warp,
                               .highlights = scene.highlights,
                               .pattern = options_.pattern,
                               .dimmer = session.settings.output_level(),
                               .keep_out = keep_out_ ? &*keep_out_ : nullptr},
                              {target_.view(), target_.size()}));
    LIMN_TRY(commands.submit());
    Image light = LIMN_TRY(gpu::read_rgb(*device_, target_));
    if (!options_.ambient) return light;
    return resized(surface::on_surface(*scene.pack, std::move(light), *options_.ambient),
                   options_.size.value_or(target_.size()));
}

}  // namespace limn::playout
