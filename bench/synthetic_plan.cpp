#include "bench/synthetic_plan.hpp"

#include <nlohmann/json.hpp>

#include "engine/plan_loader.hpp"
#include "images/kinds.hpp"
#include "scene/scene_file.hpp"

namespace limn::bench {

nlohmann::json one_binding_of(const nlohmann::json& effect) {
    return {{"bindings", {{{"id", "all"}, {"select", {{"all", true}}}, {"effect", effect}}}}};
}

project::ParsedScene reading_of(std::shared_ptr<const surface::Pack> pack, const nlohmann::json& scene,
                                const Path& effects) {
    project::ParsedScene reading;
    nlohmann::json whole = scene;
    whole["version"] = 2;
    if (const auto document = json::Document::parse(whole.dump(), "the benchmark", reading.report)) {
        scene::EffectLibrary library(effects);
        reading.scene = std::make_shared<scene::Scene>(scene::resolve_scene(
            document->root(), {.pack = std::move(pack)}, library, reading.report, reading.files, images::kinds()));
        if (!reading.report.failed()) reading.state = project::ParsedScene::State::whole;
    }
    return reading;
}

Result<std::shared_ptr<const render::Plan>> plan_of(gpu::Device& device, project::ParsedScene reading) {
    auto plan = engine::PlanLoader(device, engine::ValidationOptions::for_stills())
                    .load(reading, shadercheck::ShaderValidator::Retry::yes);
    if (!plan) return fail(Code::invalid, "{}", reading.report.text());
    return plan;
}

}  // namespace limn::bench
