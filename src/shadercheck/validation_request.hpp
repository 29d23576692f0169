#pragma once

#include <chrono>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "scene/evaluator.hpp"

/// What passes between the engine and its vetting child.
namespace limn::shadercheck {

/// The minimum and maximum of each scalar input.
struct InputRange {
    scene::Scalars min{};
    scene::Scalars max{};

    [[nodiscard]] bool holds(const InputRange& other) const;
    [[nodiscard]] InputRange joined(const InputRange& other) const;
};

/// How long one of the child's submissions should take, so that a show on the same GPU drops no frame.
inline constexpr std::chrono::milliseconds slice_time{3};

/// How an effect's thumbnail is drawn.
struct ThumbnailRequest {
    /// The archive of a small pack. The effect is drawn on all its regions.
    std::string pack;
    std::array<Color, limits::color_inputs> colors{};
    float detail = 0;
    scene::Bounds bounds = scene::Bounds::mask;
    /// In uv.
    double reach = 0;
    surface::Origin origin;
    /// Otherwise the picture is of the light alone.
    bool is_on_surface = false;
};

/// A shader to compile, and then perhaps to draw.
struct ValidationRequest {
    std::string wgsl;
    /// If set, the shader is also drawn, with inputs from across this range.
    std::optional<InputRange> inputs;
    /// If set along with `inputs`, the shader has passed before and is drawn only for its thumbnail.
    std::optional<ThumbnailRequest> thumbnail;
};

/// What was learned of a shader that passed.
struct Findings {
    InputRange tried;
    bool lights_without_mask = false;
    /// The cost is measured with every input at its maximum.
    double ns_per_pixel = 0;
    /// Set only for thumbnail requests. Not cached.
    std::optional<std::string> thumbnail_b64;
};

void to_json(nlohmann::json& json, const ValidationRequest& request);
void from_json(const nlohmann::json& json, ValidationRequest& request);
void to_json(nlohmann::json& json, const Findings& findings);
void from_json(const nlohmann::json& json, Findings& findings);

}  // namespace limn::shadercheck
