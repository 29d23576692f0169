#pragma once

#include "shadercheck/shader_validator.hpp"

/// Pictures of what an author has to work with, as clients are sent them. All are slow.
namespace limn::control {

/// Each mask as a PNG cropped to its box, on a canvas of this width or less.
[[nodiscard]] Result<nlohmann::json> picture_masks(const surface::Pack& pack, int width);

/// The pack's photo of the surface as a JPEG, or nulls if it has none.
[[nodiscard]] Result<nlohmann::json> picture_surface(const scene::Scene& scene, int width, bool is_bright);

/// The regions, named, over the photo. With any `chosen`, only those, and close up.
[[nodiscard]] Result<nlohmann::json> picture_map(const scene::Scene& scene, std::span<const surface::Slice> chosen);
/// An effect with its defaults, on a made-up region.
[[nodiscard]] Result<nlohmann::json> picture_effect(shadercheck::ShaderValidator& validator,
                                                    std::shared_ptr<const scene::Effect> effect);

}  // namespace limn::control
