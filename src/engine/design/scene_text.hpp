#pragma once

#include <string>

#include "base/knobs.hpp"
#include "engine/design/show_reader.hpp"
#include "scene/scene.hpp"

/// Rewritings of a scene that has been accepted. Keys keep their order, and comments are lost.
namespace limn::engine {

/// The text itself if it is strict JSON.
[[nodiscard]] std::string strict_json(const std::string& text);

/// `text` with the pack that `scene` plays on. A file is trusted, so a `pack` that was not followed must not get into
/// one.
[[nodiscard]] std::string text_for_file(const scene::Scene& scene, const std::string& text, const ShowReader& reader);

/// With each override of an input as a literal, and each slider's value as its default.
[[nodiscard]] std::string with_knobs_baked(const scene::Scene& scene, const Knobs& knobs);
/// The same, and with what `@opacity`, `@mute` and `@solo` do in each binding's `opacity`.
[[nodiscard]] std::string with_mix_baked(const scene::Scene& scene, const Knobs& knobs);

}  // namespace limn::engine
