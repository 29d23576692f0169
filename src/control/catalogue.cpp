#include "control/catalogue.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

namespace limn::control {
namespace {

using Json = nlohmann::json;

Json whole_numbers(const std::vector<double>& values) {
    Json list;
    for (const double value : values) list.push_back(std::llround(value));
    return list;
}

Json describe(const scene::Input& input) {
    if (input.type == scene::Input::Type::image) return {{"name", input.name}, {"type", "image"}, {"default", nullptr}};
    if (input.type == scene::Input::Type::color)
        return {{"name", input.name}, {"type", "color"}, {"default", input.default_color}, {"widget", input.widget}};
    return {{"name", input.name}, {"type", "float"},       {"default", input.default_scalar},
            {"min", input.min},   {"max", input.max},      {"step", input.step},
            {"unit", input.unit}, {"widget", input.widget}};
}

Json describe(const surface::Origin& origin) {
    if (origin.kind == surface::Origin::Kind::point) return {origin.u, origin.v};
    return origin.kind == surface::Origin::Kind::base ? "base" : "centroid";
}

Json describe(const scene::Effect& effect) {
    Json inputs = Json::array();
    for (const scene::Input& input : effect.descriptor.inputs)
        inputs.emplace_back(describe(input))["description"] = input.description;
    return {{"name", effect.name},
            {"kind", effect.kind == scene::Effect::Kind::built_in ? "builtin" : "user"},
            {"bounds", scene::bounds_names[std::to_underlying(effect.bounds())]},
            {"description", effect.descriptor.description},
            {"origin", effect.wgsl->uses_path_distance() ? describe(effect.descriptor.origin) : Json()},
            {"suggested_detail", effect.descriptor.suggested_detail},
            {"reads_surface", !effect.wgsl->surface_maps().empty()},
            {"inputs", json::in_single_precision(inputs)}};
}

}  // namespace

Json describe_pack(const scene::Scene& scene) {
    const surface::Pack& pack = *scene.pack;
    Json layers = Json::array();
    for (const surface::Layer& layer : pack.layers) {
        const auto& [min, max, centroid] = layer.placement;
        layers.push_back(
            {{"id", layer.id},
             {"slice", layers.size()},
             {"mask_path", layer.mask_path},
             {"label", scene.identity.label_of(layer)},
             {"tags", layer.tags},
             {"bbox", whole_numbers(layer.stated_bbox)},
             {"centroid", layer.stated_centroid.empty() ? Json() : json::in_single_precision(layer.stated_centroid)},
             {"bbox_uv", json::in_single_precision({min.u, min.v, max.u, max.v})},
             {"centroid_uv", json::in_single_precision({centroid.u, centroid.v})},
             {"source_box", whole_numbers(layer.source_box)},
             {"relief", layer.relief},
             {"z", layer.z}});
    }
    Json groups = Json::array();
    for (const surface::Group& group : scene.identity.merged_groups(pack)) {
        Json members = Json::array();
        for (const surface::Slice slice : group.members) members.push_back(pack.layers[slice].id);
        groups.push_back({{"id", group.id},
                          {"members", members},
                          {"source", scene.identity.groups.contains(group.id) ? "identity" : "pack"}});
    }
    return {{"pack_dir", scene.pack_folder},
            {"hash", fmt::format("{:016x}", pack.hash)},
            {"width", pack.size.width},
            {"height", pack.size.height},
            {"has_photo", pack.photo != nullptr},
            {"has_depth", pack.has_depth()},
            {"layers", layers},
            {"groups", groups}};
}

Result<std::shared_ptr<const scene::Effect>> find_effect(scene::EffectLibrary& library, const std::string& name) {
    if (const std::vector<std::string> names = library.names(); !std::ranges::contains(names, name)) {
        return fail(Code::not_found, "unknown effect {}; {}", quote(name),
                    advice(name, std::vector<std::string_view>(names.begin(), names.end())));
    }
    Report report;
    FileStamps unwatched;
    if (auto effect = library.find(name, report, unwatched)) return effect;
    return fail(Code::invalid, "{}", report.text());
}

Result<Json> describe_effects(scene::EffectLibrary& library, const std::optional<std::string>& name) {
    if (!name) {
        Report report;
        FileStamps unwatched;
        Json effects = Json::array();
        for (const std::string& each : library.names()) {
            if (const auto effect = library.find(each, report, unwatched)) effects.push_back(describe(*effect));
        }
        return Json{{"effects", effects}};
    }
    const auto effect = LIMN_TRY(find_effect(library, *name));
    Json description = describe(*effect);
    const bool is_built_in = effect->kind == scene::Effect::Kind::built_in;
    description[is_built_in ? "bundled_wgsl" : "wgsl"] = effect->wgsl->text();
    description["descriptor"] = Json::parse(effect->descriptor_text.value_or("null"), nullptr, true, true);
    description["descriptor_text"] = effect->descriptor_text;
    return description;
}

}  // namespace limn::control
