#include "shadercheck/validation_request.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace limn::shadercheck {

bool InputRange::holds(const InputRange& other) const {
    const InputRange both = joined(other);
    return both.min == min && both.max == max;
}

InputRange InputRange::joined(const InputRange& other) const {
    InputRange both;
    std::ranges::transform(min, other.min, both.min.begin(), std::ranges::min);
    std::ranges::transform(max, other.max, both.max.begin(), std::ranges::max);
    return both;
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputRange, min, max)

void to_json(nlohmann::json& json, const ValidationRequest& request) {
    json = {{"wgsl", request.wgsl}, {"inputs", request.inputs}};
    if (!request.thumbnail) return;
    const ThumbnailRequest& thumbnail = *request.thumbnail;
    const auto& [min, max, centroid] = thumbnail.placement;
    json["thumbnail"] = {{"layer_id", thumbnail.layer_id},
                         {"size", {thumbnail.mask.size.width, thumbnail.mask.size.height}},
                         {"mask", thumbnail.mask.bytes},
                         {"placement", {min.u, min.v, max.u, max.v, centroid.u, centroid.v}},
                         {"colors", thumbnail.colors},
                         {"only_on_mask", thumbnail.only_on_mask},
                         {"origin", {thumbnail.origin.kind, thumbnail.origin.u, thumbnail.origin.v}}};
}

void from_json(const nlohmann::json& json, ValidationRequest& request) {
    request = {.wgsl = json.at("wgsl")};
    if (!json.at("inputs").is_null()) request.inputs = json["inputs"].get<InputRange>();
    if (!json.contains("thumbnail")) return;
    const nlohmann::json& thumbnail = json["thumbnail"];
    const std::array<double, 6> place = thumbnail.at("placement");
    request.thumbnail = {
        .layer_id = thumbnail.at("layer_id"),
        .mask = {.size = {thumbnail.at("size").at(0), thumbnail.at("size").at(1)}, .bytes = thumbnail.at("mask")},
        .placement = {{place[0], place[1]}, {place[2], place[3]}, {place[4], place[5]}},
        .colors = thumbnail.at("colors"),
        .only_on_mask = thumbnail.at("only_on_mask"),
        .origin = {thumbnail.at("origin").at(0), thumbnail.at("origin").at(1), thumbnail.at("origin").at(2)}};
}

void to_json(nlohmann::json& json, const Findings& findings) {
    json = {{"tried", findings.tried},
            {"lights_without_mask", findings.lights_without_mask},
            {"ns_per_pixel", findings.ns_per_pixel}};
    if (findings.thumbnail_b64) json["thumbnail_b64"] = *findings.thumbnail_b64;
}

void from_json(const nlohmann::json& json, Findings& findings) {
    findings = {.tried = json.at("tried"),
                .lights_without_mask = json.at("lights_without_mask"),
                .ns_per_pixel = json.at("ns_per_pixel")};
    if (json.contains("thumbnail_b64")) findings.thumbnail_b64 = json["thumbnail_b64"].get<std::string>();
}

}  // namespace limn::shadercheck
