#include "engine/design/scene_text.hpp"

#include <nlohmann/json.hpp>

namespace limn::engine {
namespace {

using Ordered = nlohmann::ordered_json;

Ordered parsed(const std::string& text) {
    return Ordered::parse(text, nullptr, true, true);
}

std::string printed(const Ordered& scene) {
    return scene.dump(2, ' ', false, Ordered::error_handler_t::replace) + '\n';
}

void bake_sliders(Ordered& value, const scene::Driver& driver, const scene::NamedValues& sliders) {
    if (driver.rate && value.contains("rate")) bake_sliders(value["rate"], *driver.rate, sliders);
    const auto slider = sliders.find(driver.slider);
    if (driver.source == scene::Source::slider && slider != sliders.end()) value["default"] = slider->second;
}

void bake(Ordered& entry, const scene::Binding& binding, const scene::Knobs& knobs) {
    const auto overrides = knobs.overrides.find(binding.id);
    for (const scene::Input& input : binding.effect->descriptor.inputs) {
        if (!input.is_scalar()) continue;
        if (overrides != knobs.overrides.end() && overrides->second.contains(input.name)) {
            entry["params"][input.name] = overrides->second.at(input.name);
        } else if (binding.scalars[input.slot].source != scene::Source::constant) {
            bake_sliders(entry["params"][input.name], binding.scalars[input.slot], knobs.sliders);
        }
    }
}

}  // namespace

std::string strict_json(const std::string& text) {
    return Ordered::accept(text) ? text : printed(parsed(text));
}

std::string pack_named_in(const std::string& text) {
    return parsed(text).at("pack");
}

std::string with_pack(const std::string& text, const std::string& pack) {
    Ordered scene = parsed(text);
    scene["pack"] = pack;
    return printed(scene);
}

std::string with_knobs_baked(const scene::Scene& scene, const scene::Knobs& knobs) {
    const Ordered before = parsed(scene.text);
    Ordered after = before;
    for (std::size_t index = 0; index < scene.bindings.size(); ++index)
        bake(after["bindings"][index], scene.bindings[index], knobs);
    // By id, since the text may also hold stages that are unknown.
    for (const scene::PostStage& stage : scene.post) {
        for (Ordered& entry : after["post"]) {
            if (entry["id"] == stage.id) bake(entry, stage, knobs);
        }
    }
    return after == before ? scene.text : printed(after);
}

}  // namespace limn::engine
