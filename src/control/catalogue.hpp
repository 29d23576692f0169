#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "scene/effect_library.hpp"
#include "scene/scene.hpp"

/// What an author has to work with, as clients are told it.
namespace limn::control {

[[nodiscard]] nlohmann::json describe_pack(const scene::Scene& scene);

/// Reads the disk. The error gives the valid names, or what is wrong with its files.
[[nodiscard]] Result<std::shared_ptr<const scene::Effect>> find_effect(scene::EffectLibrary& library,
                                                                       const std::string& name);

/// One effect, with its source, or with no name all of them. Reads the disk.
[[nodiscard]] Result<nlohmann::json> describe_effects(scene::EffectLibrary& library,
                                                      const std::optional<std::string>& name);

}  // namespace limn::control
