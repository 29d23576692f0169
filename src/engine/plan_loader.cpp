#include "engine/plan_loader.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "platform/program_path.hpp"
#include "platform/user_folders.hpp"

namespace limn::engine {
namespace {

using scene::Bounds;

void advise(const scene::Effect& effect, const shadercheck::Findings& findings, Report& report) {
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

Bounds bounds_of(const scene::Effect& effect, const shadercheck::Findings& findings) {
    return !effect.descriptor.bounds && findings.lights_without_mask ? Bounds::canvas : effect.bounds();
}

std::vector<double> predict_ms(const render::Plan& plan, const std::vector<shadercheck::Findings>& findings) {
    std::vector<double> costs(plan.draws.size());
    for (const render::Draw& draw : plan.draws) {
        const scene::Binding& binding = plan.scene->bindings[draw.binding];
        const auto& reach_slot = binding.effect->descriptor.reach.slot;
        const auto [min, max] = reach_slot ? binding.scalars[*reach_slot].extent() : std::array<double, 2>{};
        const std::size_t sharers = binding.pick ? std::max<std::size_t>(binding.members.size(), 1) : 1;
        const std::size_t pixels = draw.spans->pixels(std::max(-min, max)) / sharers;
        costs[draw.binding] = findings[draw.binding].ns_per_pixel * 1e-6 * static_cast<double>(pixels);
    }
    for (const render::LayerTarget& light : plan.layer_targets) costs[light.draw.binding] *= 2;
    return costs;
}

/// Images and post stages are too large to try out, so they are reckoned in pixels of a plain textured draw.
void add_picture_costs(const render::Plan& plan, double textured_ns, std::vector<double>& costs) {
    constexpr double draws_a_stage = 2;
    std::set<const render::ImageFeed*> counted;
    for (const render::Draw& draw : plan.draws) {
        for (const auto& image : draw.images) {
            if (image && counted.insert(image.get()).second)
                costs[draw.binding] += textured_ns * 1e-6 * image->cost_in_pixels();
        }
    }
    const auto canvas = static_cast<double>(plan.scene->pack->size.area());
    costs.resize(costs.size() + plan.scene->post.size(), textured_ns * 1e-6 * draws_a_stage * canvas);
}

double time_textured_pixel(shadercheck::ShaderValidator& validator) {
    Report ignored;
    const scene::Scene scene{.bindings = {{.effect = scene::built_in_effect("videoClip")}}};
    return validator.vet(scene, shadercheck::ShaderValidator::Retry::no, true, ignored).front().ns_per_pixel;
}

shadercheck::ShaderValidator make_validator(const gpu::Device& device, const ValidationOptions& options) {
    const Path cache = options.cache_folder.empty() ? user_cache_folder() / "vetted" : options.cache_folder;
    return {options.program.empty() ? program_path() : options.program,
            shadercheck::ValidationCache(cache, device.adapter(), options.access), device.adapter().name};
}

}  // namespace

PlanLoader::PlanLoader(gpu::Device& device, const ValidationOptions& options, OpenVideo open_video)
    : max_frame_s_(options.max_frame_s),
      validator_(make_validator(device, options)),
      builder_(std::make_shared<render::PlanBuilder>(device, std::move(open_video))) {}

PlanLoader::PlanLoader(gpu::Device& device, const ValidationOptions& options, const PlanLoader& other)
    : max_frame_s_(options.max_frame_s), validator_(make_validator(device, options)), builder_(other.builder_) {}

std::shared_ptr<const render::Plan> PlanLoader::load(project::ParsedScene& parsed,
                                                     shadercheck::ShaderValidator::Retry retry,
                                                     std::vector<double>* costs_ms) {
    if (!parsed.scene) return nullptr;
    const std::size_t errors_before = parsed.report.error_count();
    const std::vector<shadercheck::Findings> findings =
        validator_.vet(*parsed.scene, retry, costs_ms != nullptr, parsed.report);
    if (parsed.state != project::ParsedScene::State::whole || parsed.report.error_count() > errors_before)
        return nullptr;

    std::vector<Bounds> bounds;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const scene::Effect& effect = *parsed.scene->bindings[i].effect;
        advise(effect, findings[i], parsed.report);
        bounds.push_back(bounds_of(effect, findings[i]));
    }
    const auto plan = builder_->build(parsed.scene, bounds);
    if (!plan) {
        parsed.report.error(plan.error().message);
        return nullptr;
    }
    for (const Problem& warning : (*plan)->warnings) parsed.report.add(warning);

    std::vector<double> costs = predict_ms(**plan, findings);
    const auto has_costly_image = [](const render::Draw& draw) {
        return std::ranges::any_of(draw.images, [](const auto& image) { return image && image->cost_in_pixels() > 0; });
    };
    if (costs_ms != nullptr && (!parsed.scene->post.empty() || std::ranges::any_of((*plan)->draws, has_costly_image)))
        add_picture_costs(**plan, time_textured_pixel(validator_), costs);
    if (costs_ms != nullptr) *costs_ms = costs;
    const double frame_s = std::accumulate(costs.begin(), costs.end(), 0.0) / 1000;
    if (frame_s <= max_frame_s_) return *plan;
    const scene::Binding& slowest = parsed.scene->entry(std::ranges::max_element(costs) - costs.begin());
    parsed.report.error(fmt::format("{}: is too slow: a frame would take about {:.0f} s, over the limit of {} s",
                                    slowest.effect->origin, frame_s, max_frame_s_));
    return nullptr;
}

}  // namespace limn::engine
