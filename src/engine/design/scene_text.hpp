#pragma once

#include <string>

#include "scene/knobs.hpp"
#include "scene/scene.hpp"

/// Rewritings of a scene that has been accepted. Keys keep their order, and comments are lost.
namespace limn::engine {

/// The text itself if it is strict JSON.
[[nodiscard]] std::string strict_json(const std::string& text);

[[nodiscard]] std::string pack_named_in(const std::string& text);
[[nodiscard]] std::string with_pack(const std::string& text, const std::string& pack);

/// With each override of an input as a literal, and each slider's value as its default.
[[nodiscard]] std::string with_knobs_baked(const scene::Scene& scene, const scene::Knobs& knobs);

}  // namespace limn::engine
