#pragma once

#include <string>

#include "base/knobs.hpp"
#include "project/show_folder.hpp"
#include "scene/scene.hpp"

/// Ways to rewrite a scene that has been accepted. Its comments and layout stay.
namespace limn::project {

/// Drops the comments. It gives the text itself if that is strict JSON.
[[nodiscard]] std::string strict_json(const std::string& text);
/// `text` with the pack that `scene` plays on. A file is trusted, so a `pack` that was not followed must not get into
/// one.
[[nodiscard]] std::string text_for_file(const scene::Scene& scene, const std::string& text, const ShowFolder& show);
/// The scene with each override of an input as a literal, and each slider's value as its default.
[[nodiscard]] std::string with_knobs_baked(const scene::Scene& scene, const Knobs& knobs);

/// The content of a look's file, which is a scene with one more key.
struct LookText {
    /// A file with no `overrides` is given as typed, even if it is not JSON.
    [[nodiscard]] static Result<LookText> parse(const std::string& text, const Path& file);
    /// The mutes, solos and opacities stay overrides, so that a knob can undo them. All other knobs go into the scene.
    [[nodiscard]] static LookText baked(const scene::Scene& scene, const Knobs& knobs);

    [[nodiscard]] std::string file_text() const;

    std::string scene;
    Overrides overrides;
};

}  // namespace limn::project
