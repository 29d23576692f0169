#include "playout/still.hpp"

#include "gpu/readback.hpp"
#include "input/audio_feed.hpp"
#include "render/compositor.hpp"
#include "render/final_pass.hpp"

namespace limn::playout {

Result<Image> render_still(gpu::Device& device, const render::Plan& plan,
                           const project::OutputSettings& output_settings, const StillOptions& options) {
    const scene::Scene& scene = *plan.scene;
    const Transport transport{.seconds = options.seconds, .bpm = scene.bpm};
    const Audio audio = options.idle_beat ? input::synthetic_beat(transport.beats(), transport.bpm) : Audio{};
    scene::Evaluator evaluator;
    const scene::FrameValues& values = evaluator.seek(scene, {transport, audio, output_settings.session.knobs});

    const gpu::TextureSpec spec{.label = "the still", .size = options.size.value_or(scene.pack->size)};
    const gpu::Texture target = LIMN_TRY(gpu::Texture::create(device, spec));
    render::Compositor compositor = LIMN_TRY(render::Compositor::create(device));
    render::FinalPass final_pass = LIMN_TRY(render::FinalPass::create(device, spec.format));
    compositor.await_clips(plan, values);
    gpu::Commands commands(device);
    LIMN_TRY(compositor.draw(commands, plan, values));
    LIMN_TRY(final_pass.draw(commands,
                             {compositor.composite(), output_settings.session.knobs.masters, output_settings.warp,
                              scene.highlights, options.pattern, output_settings.session.settings.output_level()},
                             {target.view(), target.size()}));
    LIMN_TRY(commands.submit());
    return gpu::read_rgb(device, target);
}

}  // namespace limn::playout
