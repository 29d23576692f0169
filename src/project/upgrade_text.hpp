#pragma once

#include <string>

#include "base/error.hpp"
#include "scene/color_rules.hpp"

/// From version 1 to version 2, with the same colours. All else stays as it was typed, comments too. `origin` leads the
/// error for a text that cannot be read.
namespace limn::project {

/// For a scene or a look. With `clip` it gets that key, and draws just as it did. With `roll_off`, even a scene that is
/// already version 2 stops clipping.
[[nodiscard]] Result<std::string> upgraded_scene(const std::string& text, const std::string& origin,
                                                 scene::Highlights highlights);
[[nodiscard]] Result<std::string> upgraded_descriptor(const std::string& text, const std::string& origin);

}  // namespace limn::project
