#include "render/compositor.hpp"

#include <algorithm>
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

Result<> Compositor::draw(gpu::Commands& commands, const Plan& plan, const scene::FrameValues& values, Split split) {
    using Start = gpu::Commands::Start;
    const scene::Scene& scene = *plan.scene;
    if (composite_->size() != scene.pack->size) LIMN_TRY(resize(scene.pack->size));
    std::vector<BindingBlock>& blocks = uniforms_.fill(scene, values);

    const auto draw_pass = [&](std::span<const Draw> draws, Start start) {
        const gpu::Pass pass = commands.begin_pass("composite", composite_->view(), start);
        pass.bind(1, plan.mask_group);
        const gpu::Pipeline* in_use = nullptr;
        for (const Draw& draw : draws) {
            const scene::BindingValues& now = values.bindings[draw.binding];
            if (now.opacity == 0) continue;
            const double reach = reach_now(scene.bindings[draw.binding], now);
            blocks[draw.binding].only_on_mask = draw.bounds == scene::Bounds::mask && reach == 0 ? 1 : 0;
            if (std::exchange(in_use, draw.pipeline.get()) != draw.pipeline.get()) pass.use(*draw.pipeline);
            uniforms_.bind(pass, draw.binding);
            draw.spans->draw(pass, reach, now.picked);
        }
    };
    draw_pass(split == Split::no ? std::span(plan.draws) : std::span<const Draw>(), Start::from_black);
    for (auto first = plan.draws.begin(); split == Split::by_effect && first != plan.draws.end();) {
        const auto end =
            std::find_if(first, plan.draws.end(), [&](const Draw& draw) { return draw.pipeline != first->pipeline; });
        commands.set_tag(static_cast<int>(first->binding));
        draw_pass({std::exchange(first, end), end}, Start::as_it_is);
    }
    uniforms_.upload();
    return {};
}

}  // namespace limn::render
