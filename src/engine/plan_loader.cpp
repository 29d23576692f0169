#include "engine/plan_loader.hpp"

#include <algorithm>

#include "base/user_folders.hpp"
#include "engine/program_path.hpp"

namespace limn::engine {
namespace {

using scene::Bounds;

/// A frame this long is a frozen show, and on most systems a GPU reset.
constexpr double longest_frame_s = 10;

void advise(const scene::Effect& effect, const Findings& findings, Report& report) {
    if (effect.kind == scene::Effect::Kind::built_in) return;
    if (effect.wgsl->uses_raw_time()) {
        report.note(effect.origin +
                    ": state.time grows coarse after some hours; cycle(period_s) and clock.integrate do not");
    }
    if (effect.descriptor.bounds || effect.bounds() != Bounds::region) return;
    report.note(
        effect.origin +
        (findings.lights_without_mask
             ? R"(: lights pixels outside its mask, so it is drawn on the whole canvas; "bounds" and "reach" would make it cheaper)"
             : R"(: seems to light only its mask; "bounds": "mask" would make it cheaper)"));
}

Bounds bounds_of(const scene::Effect& effect, const Findings& findings) {
    return !effect.descriptor.bounds && findings.lights_without_mask ? Bounds::canvas : effect.bounds();
}

Result<> check_cost(const render::Plan& plan, const std::vector<Findings>& findings) {
    const auto seconds = [&](const render::Draw& draw) {
        const scene::Binding& binding = plan.scene->bindings[draw.binding];
        const std::size_t sharers = binding.pick ? std::max<std::size_t>(binding.members.size(), 1) : 1;
        const std::size_t pixels = draw.spans->pixels(0) / sharers;
        return findings[draw.binding].ns_per_pixel * 1e-9 * static_cast<double>(pixels);
    };
    double total = 0;
    for (const render::Draw& draw : plan.draws) total += seconds(draw);
    if (total <= longest_frame_s) return {};
    const render::Draw& slowest = *std::ranges::max_element(plan.draws, {}, seconds);
    return fail(Code::too_large, "{}: is too slow: a frame would take about {:.0f} s, over the limit of {} s",
                plan.scene->bindings[slowest.binding].effect->origin, total, longest_frame_s);
}

}  // namespace

PlanLoader::PlanLoader(gpu::Device& device, const VetOptions& options)
    : vetter_(options.program.empty() ? program_path() : options.program,
              VetCache(options.cache_folder.empty() ? user_cache_folder() / "vetted" : options.cache_folder,
                       device.adapter(), options.access)),
      builder_(device) {}

std::shared_ptr<const render::Plan> PlanLoader::load(Reading& reading, Vetter::Retry retry) {
    if (!reading.scene) return nullptr;
    const std::size_t errors_before = reading.report.error_count();
    const std::vector<Findings> findings = vetter_.vet(*reading.scene, retry, reading.report);
    if (reading.state != Reading::State::whole || reading.report.error_count() > errors_before) return nullptr;

    std::vector<Bounds> bounds;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const scene::Effect& effect = *reading.scene->bindings[i].effect;
        advise(effect, findings[i], reading.report);
        bounds.push_back(bounds_of(effect, findings[i]));
    }
    const auto plan = builder_.build(reading.scene, bounds);
    const auto playable = plan.and_then([&](const auto& built) { return check_cost(*built, findings); });
    if (playable) return *plan;
    reading.report.error(playable.error().message);
    return nullptr;
}

}  // namespace limn::engine
