#pragma once

#include "project/show_folder.hpp"
#include "scene/effect.hpp"

/// Writes the author's effects. What their files held goes to the history.
namespace limn::project {

/// The shader and the descriptor, whether or not they exist.
[[nodiscard]] std::array<Path, 2> effect_files(const ShowFolder& show, const std::string& name);
[[nodiscard]] Result<> write_effect(const ShowFolder& show, const scene::Effect& effect, bool with_descriptor);
[[nodiscard]] Result<> remove_effect(const ShowFolder& show, const std::string& name);

}  // namespace limn::project
