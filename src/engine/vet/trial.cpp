#include "engine/vet/trial.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace limn::engine {

bool InputRange::holds(const InputRange& other) const {
    const InputRange both = joined(other);
    return both.least == least && both.most == most;
}

InputRange InputRange::joined(const InputRange& other) const {
    InputRange both;
    std::ranges::transform(least, other.least, both.least.begin(), std::ranges::min);
    std::ranges::transform(most, other.most, both.most.begin(), std::ranges::max);
    return both;
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputRange, least, most)

void to_json(nlohmann::json& json, const Trial& trial) {
    json = {{"wgsl", trial.wgsl}, {"inputs", trial.inputs}};
    if (!trial.sitting) return;
    const Sitting& sitting = *trial.sitting;
    const auto& [min, max, centroid] = sitting.placement;
    json["sitting"] = {{"layer_id", sitting.layer_id},
                       {"size", {sitting.mask.size.width, sitting.mask.size.height}},
                       {"mask", sitting.mask.bytes},
                       {"placement", {min.u, min.v, max.u, max.v, centroid.u, centroid.v}},
                       {"colors", sitting.colors},
                       {"only_on_mask", sitting.only_on_mask},
                       {"origin", {sitting.origin.kind, sitting.origin.u, sitting.origin.v}}};
}

void from_json(const nlohmann::json& json, Trial& trial) {
    trial = {.wgsl = json.at("wgsl")};
    if (!json.at("inputs").is_null()) trial.inputs = json["inputs"].get<InputRange>();
    if (!json.contains("sitting")) return;
    const nlohmann::json& sitting = json["sitting"];
    const std::array<double, 6> place = sitting.at("placement");
    trial.sitting = {
        .layer_id = sitting.at("layer_id"),
        .mask = {.size = {sitting.at("size").at(0), sitting.at("size").at(1)}, .bytes = sitting.at("mask")},
        .placement = {{place[0], place[1]}, {place[2], place[3]}, {place[4], place[5]}},
        .colors = sitting.at("colors"),
        .only_on_mask = sitting.at("only_on_mask"),
        .origin = {sitting.at("origin").at(0), sitting.at("origin").at(1), sitting.at("origin").at(2)}};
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

}  // namespace limn::engine
