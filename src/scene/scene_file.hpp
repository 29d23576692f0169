#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "formats/json.hpp"
#include "scene/effect_library.hpp"
#include "scene/scene.hpp"

/// scene.json is read in two steps, since its first says which pack the second needs.
namespace limn::scene {

/// Checks the scene's shape, and gives its `pack` as typed.
[[nodiscard]] std::optional<std::string> check_scene_shape(const json::Node& root);

/// The scene's own tempo.
[[nodiscard]] double read_bpm(const json::Node& root);

/// Fills in a scene that has its pack and identity, as far as it can: the result is whole only if no error was reported
/// at `root`. Trouble in an effect's own files goes to `effect_report`. With no pack, selectors are passed over.
/// An entry that `scene.media` already has is used, even a null one, and the other files that the scene shows are
/// opened. Pass images::kinds() as `image_kinds`. The bindings and post stages whose ids are in `left_out` are not
/// read. Without `load_sound`, a piece's sound counts as missing.
[[nodiscard]] Scene resolve_scene(const json::Node& root, Scene scene, EffectLibrary& effects, Report& effect_report,
                                  FileStamps& files, std::span<const ImageKind> image_kinds,
                                  const std::set<std::string>& left_out = {}, const LoadSound& load_sound = {});

}  // namespace limn::scene
