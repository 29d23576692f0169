#include "bench/composite_times.hpp"

#include "bench/full_canvas.hpp"
#include "bench/sampling.hpp"
#include "render/compositor.hpp"

namespace limn::bench {
namespace {

/// A box can be used for an effect that lights nothing past its mask's.
std::vector<bool> boxed_bindings(const render::Plan& plan) {
    std::vector<bool> boxed(plan.draws.size());
    for (const render::Draw& draw : plan.draws) {
        const scene::Reach& reach = plan.scene->bindings[draw.binding].effect->descriptor.reach;
        boxed[draw.binding] = draw.bounds != scene::Bounds::canvas && !reach.slot && reach.fixed == 0;
    }
    return boxed;
}

}  // namespace

Result<CompositeTimes> time_composite(gpu::Device& device, const render::Plan& plan, Baselines baselines) {
    const scene::Scene& scene = *plan.scene;
    scene::Evaluator evaluator;
    const scene::FrameValues& values = evaluator.seek(scene, {{.seconds = 1, .bpm = scene.bpm}, {}, {}});
    render::Compositor compositor = LIMN_TRY(render::Compositor::create(device));
    FullCanvas plain = LIMN_TRY(FullCanvas::create(device, plan.scene, boxed_bindings(plan)));
    const std::vector<FullCanvas::Pass> passes = plain.passes(values);
    const auto plainly = [&](std::span<const FullCanvas::Pass> some, FullCanvas::Scissor scissor = {}) {
        return Method{[&, some, scissor](gpu::Commands& commands) -> Result<> {
            plain.draw(commands, values, some, scissor);
            return {};
        }};
    };

    enum : std::uint8_t { limn, clear, scissor, full_canvas };
    const std::span compared(passes.data(), baselines == Baselines::all ? passes.size() : 0);
    std::vector<Method> methods{{[&](gpu::Commands& commands) { return compositor.draw(commands, plan, values); }},
                                plainly({}),
                                plainly(compared, FullCanvas::Scissor::to_box),
                                plainly(compared)};
    struct FloorPart {
        std::size_t method;
        std::size_t pixels = 0;
    };
    std::map<std::size_t, FloorPart> floor_parts;
    for (const FullCanvas::Pass& pass : passes) {
        const auto [part, is_new] = floor_parts.try_emplace(pass.binding, methods.size());
        if (is_new) methods.push_back(plainly({&pass, 1}));
        part->second.pixels += scene.pack->layers[scene.bindings[pass.binding].members[pass.member]].mask.lit_pixels();
    }
    LIMN_TRY(sample(device, methods));

    const double clear_ms = methods[clear].median_ms();
    CompositeTimes times{.limn_ms = methods[limn].median_ms(),
                         .full_canvas_ms = methods[full_canvas].median_ms(),
                         .scissor_ms = methods[scissor].median_ms(),
                         .floor_ms = clear_ms,
                         .mask_bytes = plan.mask_bytes()};
    for (const auto& [binding, part] : floor_parts) {
        const double share = static_cast<double>(part.pixels) / static_cast<double>(scene.pack->size.area());
        times.floor_ms += (methods[part.method].median_ms() - clear_ms) * share;
    }
    return times;
}

}  // namespace limn::bench
