#include "engine/vet/trial.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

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
}

void from_json(const nlohmann::json& json, Trial& trial) {
    trial = {.wgsl = json.at("wgsl"), .inputs = json.at("inputs")};
}

void to_json(nlohmann::json& json, const Findings& findings) {
    json = {{"tried", findings.tried},
            {"lights_without_mask", findings.lights_without_mask},
            {"ns_per_pixel", findings.ns_per_pixel}};
}

void from_json(const nlohmann::json& json, Findings& findings) {
    findings = {.tried = json.at("tried"),
                .lights_without_mask = json.at("lights_without_mask"),
                .ns_per_pixel = json.at("ns_per_pixel")};
}

}  // namespace limn::engine
