#include "shadercheck/validation_request.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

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
    json["thumbnail"] = {{"pack", base64(thumbnail.pack)},
                         {"colors", thumbnail.colors},
                         {"detail", thumbnail.detail},
                         {"bounds", thumbnail.bounds},
                         {"reach", thumbnail.reach},
                         {"origin", {thumbnail.origin.kind, thumbnail.origin.u, thumbnail.origin.v}},
                         {"is_on_surface", thumbnail.is_on_surface}};
}

void from_json(const nlohmann::json& json, ValidationRequest& request) {
    request = {.wgsl = json.at("wgsl")};
    if (!json.at("inputs").is_null()) request.inputs = json["inputs"].get<InputRange>();
    if (!json.contains("thumbnail")) return;
    const nlohmann::json& thumbnail = json["thumbnail"];
    request.thumbnail = {
        .pack = from_base64(thumbnail.at("pack").get<std::string>()),
        .colors = thumbnail.at("colors"),
        .detail = thumbnail.at("detail"),
        .bounds = thumbnail.at("bounds"),
        .reach = thumbnail.at("reach"),
        .origin = {thumbnail.at("origin").at(0), thumbnail.at("origin").at(1), thumbnail.at("origin").at(2)},
        .is_on_surface = thumbnail.at("is_on_surface")};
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
