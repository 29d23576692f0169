#include "scene/effect.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "scene/value_json.hpp"

namespace limn::scene {
namespace {

std::optional<double> read_hint(const json::Node& node) {
    if (node.is_number()) return node.number();
    if (node.is_set()) node.expected("a number", Severity::warning);
    return std::nullopt;
}

std::optional<std::string> read_text_hint(const json::Node& node) {
    if (node.is_string()) return node.string();
    if (node.is_set()) node.expected("a string", Severity::warning);
    return std::nullopt;
}

Input read_input(const json::Node& node, const std::vector<Input>& earlier, Version version) {
    node.expect_object({"name", "type", "default", "min", "max", "step", "unit", "widget", "description", "scrolls"});
    using enum Input::Type;
    constexpr Names<6> type_names{"float", "f32", "number", "color", "rgba", "image"};
    constexpr std::array types{scalar, scalar, scalar, color, color, image};
    Input input{.name = node["name"].string(),
                .type = types[node["type"].choice<std::size_t>("input type", type_names).value_or(0)],
                .min = read_hint(node["min"]),
                .max = read_hint(node["max"]),
                .step = read_hint(node["step"]),
                .unit = read_text_hint(node["unit"]),
                .widget = read_text_hint(node["widget"]),
                .description = read_text_hint(node["description"]),
                .scrolls = node["scrolls"].boolean(false)};
    input.slot = std::ranges::count(earlier, input.type, &Input::type);
    if (const json::Node fallback = node["default"]; fallback.is_set()) {
        if (input.type == image) {
            fallback.warning("is ignored: an image has no default");
        } else if (input.type == color) {
            input.default_color = read_color(fallback, version);
        } else {
            input.default_scalar = fallback.number_or_bool();
        }
    }
    if (node["name"].is_string() && std::ranges::contains(earlier, input.name, &Input::name)) {
        node["name"].error(fmt::format("the input {} is declared twice", quote(input.name)));
    }
    return input;
}

std::vector<Input> read_inputs(const json::Node& list, Version version) {
    std::vector<Input> inputs;
    for (const json::Node& node : list.items()) {
        Input input = read_input(node, inputs, version);
        constexpr std::array<std::size_t, 3> max{limits::scalar_inputs, limits::color_inputs, limits::image_inputs};
        constexpr Names<3> nouns{"scalar inputs", "colour inputs", "image inputs"};
        if (const auto type = std::to_underlying(input.type); input.slot >= max[type]) {
            node.error(fmt::format("is over the limit of {} {}", max[type], nouns[type]));
            break;
        }
        inputs.push_back(std::move(input));
    }
    return inputs;
}

Reach read_reach(const json::Node& node, const std::vector<Input>& inputs) {
    if (!node.is_set()) return {};
    if (node.is_number() && node.number() >= 0) return {.fixed = node.number()};
    if (!node.is_string()) {
        node.expected("a distance in uv from 0 up, or the name of a scalar input");
        return {};
    }
    std::vector<std::string_view> scalars;
    for (const Input& input : inputs) {
        if (input.is_scalar()) scalars.emplace_back(input.name);
    }
    return {.slot = node.choice<std::size_t>("scalar input", scalars)};
}

}  // namespace

Bounds Effect::bounds() const {
    if (descriptor.bounds) return *descriptor.bounds;
    const bool may_light_anywhere =
        wgsl->names("sample_mask") || wgsl->names("mask_atlas") || !wgsl->uses_mask_argument();
    return may_light_anywhere ? Bounds::canvas : Bounds::region;
}

Descriptor read_descriptor(const json::Node& node, Version version) {
    node.expect_object({"version", "name", "inputs", "bounds", "reach", "origin", "suggested_detail", "description",
                        "audio", "inline", "wgsl"});
    // WZRD ignores this key, so a descriptor of version 1 may hold anything there.
    if (node["version"].is_set()) version = read_version(node["version"], Severity::warning).value_or(version);
    Descriptor descriptor{.inputs = read_inputs(node["inputs"], version),
                          .description = read_text_hint(node["description"])};
    if (node["origin"].is_set()) descriptor.origin = read_origin(node["origin"]);
    descriptor.suggested_detail = std::clamp(read_hint(node["suggested_detail"]).value_or(0), 0.0, 1.0);
    if (node["bounds"].is_set()) descriptor.bounds = node["bounds"].choice<Bounds>("bounds", bounds_names);
    descriptor.reach = read_reach(node["reach"], descriptor.inputs);
    return descriptor;
}

std::shared_ptr<const Effect> read_effect(const std::string& name, const Path& folder, WgslText wgsl,
                                          const std::optional<std::string>& descriptor, Report& report) {
    const std::size_t errors_before = report.error_count();
    Effect effect{.name = name,
                  .origin = folder / "shader.wgsl",
                  .wgsl = std::make_shared<WgslText>(std::move(wgsl)),
                  .descriptor_text = descriptor};
    if (descriptor) {
        const auto document = json::Document::parse(*descriptor, folder / "descriptor.json", report);
        if (document) effect.descriptor = read_descriptor(document->root());
    }
    return report.error_count() > errors_before ? nullptr : std::make_shared<Effect>(std::move(effect));
}

}  // namespace limn::scene
