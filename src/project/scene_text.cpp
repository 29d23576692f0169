#include "project/scene_text.hpp"

#include <nlohmann/json.hpp>

#include "formats/json_rewrite.hpp"
#include "project/session_file.hpp"
#include "scene/evaluator.hpp"

namespace limn::project {
namespace {

using Ordered = nlohmann::ordered_json;

Ordered parsed(const std::string& text) {
    return Ordered::parse(text, nullptr, true, true);
}

void bake_sliders(Ordered& value, const scene::Driver& driver, const NamedValues& sliders) {
    if (driver.rate && value.contains("rate")) bake_sliders(value["rate"], *driver.rate, sliders);
    if (driver.scale) bake_sliders(value["scale"], *driver.scale, sliders);
    const auto slider = sliders.find(driver.slider);
    if (driver.source == scene::Source::slider && slider != sliders.end()) value["default"] = slider->second;
}

void bake(Ordered& entry, const scene::Binding& binding, const Knobs& knobs) {
    const auto overrides = knobs.overrides.find(binding.id);
    for (const scene::Input& input : binding.effect->descriptor.inputs) {
        const auto color = std::ranges::find(binding.driven_colors, input.slot, &scene::DrivenColor::slot);
        if (input.type == scene::Input::Type::color && color != binding.driven_colors.end())
            bake_sliders(entry["params"][input.name], color->driver, knobs.sliders);
        if (!input.is_scalar()) continue;
        if (overrides != knobs.overrides.end() && overrides->second.contains(input.name)) {
            entry["params"][input.name] = overrides->second.at(input.name);
        } else if (!binding.scalars[input.slot].is_constant()) {
            bake_sliders(entry["params"][input.name], binding.scalars[input.slot], knobs.sliders);
        }
    }
}

/// With `change` made to the entry of each binding and post stage.
std::string changed(const scene::Scene& scene, const auto& change) {
    Ordered after = parsed(scene.text);
    for (std::size_t index = 0; index < scene.bindings.size(); ++index) change(after["bindings"][index], index);
    // By id, since the text may also hold stages that are unknown.
    for (std::size_t index = 0; index < scene.post.size(); ++index) {
        for (Ordered& entry : after["post"]) {
            if (entry["id"] == scene.post[index].id) change(entry, scene.bindings.size() + index);
        }
    }
    return json::rewritten(scene.text, after);
}

}  // namespace

std::string strict_json(const std::string& text) {
    return Ordered::accept(text) ? text : parsed(text).dump(2, ' ', false, Ordered::error_handler_t::replace) + '\n';
}

std::string text_for_file(const scene::Scene& scene, const std::string& text, const ShowFolder& show) {
    Ordered root = parsed(text);
    if (show.pack_folder(root.at("pack")) == scene.pack_folder) return text;
    root["pack"] = scene.pack_folder.lexically_proximate(show.root()).string();
    return json::rewritten(text, root);
}

std::string with_knobs_baked(const scene::Scene& scene, const Knobs& knobs) {
    return changed(scene, [&](Ordered& entry, std::size_t index) { bake(entry, scene.entry(index), knobs); });
}

Result<LookText> LookText::parse(const std::string& text, const Path& file) {
    Report report;
    const auto document = json::Document::parse(text, file, report);
    if (!document || !document->root().raw().contains("overrides")) return LookText{.scene = text};
    Overrides overrides = read_overrides(document->root()["overrides"]);
    if (report.failed()) return fail(Code::invalid, "{}", report.text());
    Ordered root = parsed(text);
    root.erase("overrides");
    return LookText{json::rewritten(text, root), std::move(overrides)};
}

LookText LookText::baked(const scene::Scene& scene, const Knobs& knobs) {
    const bool any_solo = scene::has_solo(scene, knobs);
    Overrides mix;
    std::string text = changed(scene, [&](Ordered& entry, std::size_t index) {
        const scene::Binding& binding = scene.entry(index);
        bake(entry, binding, knobs);
        if (!binding.opacity.is_constant()) bake_sliders(entry["opacity"], binding.opacity, knobs.sliders);
        if (!binding.detail.is_constant()) bake_sliders(entry["detail"], binding.detail, knobs.sliders);

        const auto found = knobs.overrides.find(binding.id);
        const NamedValues values = found != knobs.overrides.end() ? found->second : NamedValues();
        const auto is_on = [&](std::string_view name) { return value_or(values, name, 0) > 0.5; };
        // A solo would be dropped at a cold start, so it is kept as mutes of the others.
        if (is_on(Knobs::mute) || (any_solo && index < scene.bindings.size() && !is_on(Knobs::solo)))
            mix[binding.id].emplace(Knobs::mute, 1);
        if (const double opacity = value_or(values, Knobs::opacity, 1); opacity != 1)
            mix[binding.id].emplace(Knobs::opacity, opacity);
    });
    return {std::move(text), std::move(mix)};
}

std::string LookText::file_text() const {
    if (overrides.empty()) return scene;
    Ordered root = parsed(scene);
    root["overrides"] = overrides;
    return json::rewritten(scene, root);
}

}  // namespace limn::project
