#include "render/generator.hpp"

#include "render/effect_pipeline.hpp"
#include "render/reuse.hpp"

namespace limn::render {
namespace {

/// Some drivers finish compiling at the first draw, so this makes a small one.
Result<retro::Renderer> warm_renderer(gpu::Device& device, const retro::Settings& settings) {
    constexpr Size small{8, 8};
    retro::Renderer renderer = LIMN_TRY(retro::Renderer::create(device, settings, composite_format));
    const auto targets = LIMN_TRY(retro::Renderer::Targets::create(device, small));
    const gpu::Picture picture = LIMN_TRY(gpu::Picture::create(device, "warm-up", small));
    gpu::UniformStream uniforms = LIMN_TRY(gpu::UniformStream::create(device));
    gpu::Commands commands(device);
    renderer.draw(commands, uniforms, settings, 0, targets, {picture.view(), small});
    uniforms.upload();
    LIMN_TRY(commands.submit());
    return renderer;
}

}  // namespace

void Generator::draw(gpu::Commands& commands, gpu::UniformStream& uniforms, double seconds) const {
    renderer->draw(commands, uniforms, settings, seconds, targets, {picture.view(), picture.size()});
}

Result<std::shared_ptr<const Generator>> Generators::for_source(gpu::Device& device, const retro::Settings& settings,
                                                                Size size) {
    forget_the_dead(generators_);
    forget_the_dead(renderers_);
    return reuse_or(generators_[{settings, size.width, size.height}], [&]() -> Result<Generator> {
        Generator made{.settings = settings};
        made.targets = LIMN_TRY(retro::Renderer::Targets::create(device, size));
        made.picture = LIMN_TRY(gpu::Picture::create(device, "a generator's image", size));
        made.renderer = LIMN_TRY(
            reuse_or(renderers_[{settings.scene, settings.seed}], [&] { return warm_renderer(device, settings); }));
        return made;
    });
}

}  // namespace limn::render
