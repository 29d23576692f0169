#include "render/post_shaders.hpp"

#include <algorithm>

#include "render/effect_pipeline.hpp"

namespace limn::render {

Result<PostShaders::Scratch> PostShaders::Scratch::create(gpu::Device& device, Size canvas) {
    Scratch scratch;
    scratch.selection = LIMN_TRY(gpu::Picture::create(device, "a post stage's selection", canvas));
    scratch.bloom = LIMN_TRY(filters::Bloom::Targets::create(device, canvas));
    return scratch;
}

Result<PostShaders> PostShaders::create(gpu::Device& device) {
    PostShaders shaders;
    shaders.bloom_ = LIMN_TRY(filters::Bloom::create(device));
    shaders.add_glow_ = LIMN_TRY(filters::Tube::create(device, {.glow = true, .blend = true}, composite_format));
    shaders.crt_ = LIMN_TRY(filters::Tube::create(device, {.crt = true, .blend = true}, composite_format));
    LIMN_TRY(shaders.warm_up(device));
    return shaders;
}

Result<> PostShaders::warm_up(gpu::Device& device) const {
    constexpr Size small{8, 8};
    const Scratch scratch = LIMN_TRY(Scratch::create(device, small));
    const gpu::Picture from = LIMN_TRY(gpu::Picture::create(device, "warm-up", small));
    const gpu::Picture to = LIMN_TRY(gpu::Picture::create(device, "warm-up", small));
    gpu::UniformStream uniforms = LIMN_TRY(gpu::UniformStream::create(device));
    gpu::Commands commands(device);
    for (const auto kind : {scene::PostKind::bloom, scene::PostKind::crt})
        draw(commands, uniforms, {.kind = kind, .values = {}, .selected = Rect::covering(small)}, scratch, from, to);
    uniforms.upload();
    LIMN_TRY(commands.submit());
    return {};
}

void PostShaders::draw(gpu::Commands& commands, gpu::UniformStream& uniforms, const Step& step, const Scratch& scratch,
                       const gpu::Picture& from, const gpu::Picture& to) const {
    const auto input = [&](std::size_t slot, double max) {
        return std::clamp<double>(step.values.scalars[slot], 0, max);
    };
    const filters::Tube::Inputs inputs{
        .source = &from, .glow = &scratch.bloom.glow, .selection = step.selected ? &scratch.selection : nullptr};
    const gpu::Target target{to.view(), to.size()};
    if (step.kind == scene::PostKind::bloom) {
        using namespace scene::bloom_input;
        bloom_.draw(commands, uniforms, {.threshold = input(threshold, 4096), .radius = input(radius, 1)}, from,
                    inputs.selection, scratch.bloom);
        add_glow_.draw(commands, uniforms, {.glow = input(strength, 16), .opacity = step.values.opacity}, inputs,
                       target);
        return;
    }
    using namespace scene::crt_input;
    // A share of one fixed schedule, since a driven interval would scramble the schedule in every frame.
    auto fault = filters::glitch_at(step.seconds, 1, 0);
    if (fault && fault->rank >= input(glitch, 1)) fault.reset();
    crt_.draw(commands, uniforms,
              {.chroma = input(chroma, 0.25),
               .scanlines = input(scanlines, 1),
               .vignette = input(vignette, 1),
               .seconds = step.seconds,
               .glitch = fault,
               .face = step.selected,
               .opacity = step.values.opacity},
              inputs, target);
}

}  // namespace limn::render
