#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "scene/evaluator.hpp"

/// What passes between the engine and its vetting child.
namespace limn::engine {

/// The least and the most of each scalar input.
struct InputRange {
    scene::Scalars least{};
    scene::Scalars most{};

    [[nodiscard]] bool holds(const InputRange& other) const;
    [[nodiscard]] InputRange joined(const InputRange& other) const;
};

/// A shader to compile and draw, with inputs from across a range.
struct Trial {
    std::string wgsl;
    InputRange inputs;
};

/// What was learned of a shader that passed.
struct Findings {
    InputRange tried;
    bool lights_without_mask = false;
    /// With every input at its most.
    double ns_per_pixel = 0;
};

void to_json(nlohmann::json& json, const Trial& trial);
void from_json(const nlohmann::json& json, Trial& trial);
void to_json(nlohmann::json& json, const Findings& findings);
void from_json(const nlohmann::json& json, Findings& findings);

}  // namespace limn::engine
