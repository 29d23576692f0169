#include "render/compositor.hpp"

#include <cmath>

#include "render/effect_pipeline.hpp"

namespace limn::render {
namespace {

double reach_now(const scene::Binding& binding, const scene::BindingValues& values) {
    const scene::Reach& reach = binding.effect->descriptor.reach;
    return reach.slot ? std::abs(values.scalars[*reach.slot]) : reach.fixed;
}

}  // namespace

Result<Compositor> Compositor::create(gpu::Device& device) {
    Compositor compositor(device, LIMN_TRY(Uniforms::create(device)));
    LIMN_TRY(compositor.resize({1, 1}));
    return compositor;
}

Result<> Compositor::resize(Size size) {
    composite_ = std::make_shared<gpu::Texture>(
        LIMN_TRY(gpu::Texture::create(*device_, {.label = "the composite", .size = size, .format = composite_format})));
    return {};
}

Result<> Compositor::draw(gpu::Commands& commands, const Plan& plan, const scene::FrameValues& values) {
    const scene::Scene& scene = *plan.scene;
    if (composite_->size() != scene.pack->size) LIMN_TRY(resize(scene.pack->size));
    std::vector<BindingBlock>& blocks = uniforms_.fill(scene, values);

    const gpu::Pass pass = commands.begin_pass("composite", composite_->view());
    pass.bind(1, plan.mask_group);
    const gpu::Pipeline* in_use = nullptr;
    for (const Draw& draw : plan.draws) {
        const scene::BindingValues& now = values.bindings[draw.binding];
        if (now.opacity == 0) continue;
        const double reach = reach_now(scene.bindings[draw.binding], now);
        blocks[draw.binding].only_on_mask = draw.bounds == scene::Bounds::mask && reach == 0 ? 1 : 0;
        if (std::exchange(in_use, draw.pipeline.get()) != draw.pipeline.get()) pass.use(*draw.pipeline);
        uniforms_.bind(pass, draw.binding);
        draw.spans->draw(pass, reach, now.picked);
    }
    uniforms_.upload();
    return {};
}

}  // namespace limn::render
