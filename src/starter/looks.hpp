#pragma once

#include <array>
#include <string>
#include <vector>

#include "starter/scene_writer.hpp"
#include "starter/survey.hpp"

/// Each look has two to four bindings. No more than two of them light the whole body, which keeps its cost down.
namespace limn::starter {

struct Design {
    std::string name;
    std::string description;
    std::array<Rgb, 3> swatch;
    std::vector<Binding> bindings;
};

/// A lamp wanders over a dim wash of colour.
[[nodiscard]] Design calm_look(const Survey& wall, const Palette& palette);
/// Lines on black, which move by themselves and answer the kick.
[[nodiscard]] Design rhythm_look(const Survey& wall, const Palette& palette);
/// Two illusions that take turns.
[[nodiscard]] Design illusion_look(const Survey& wall, const Palette& palette);

}  // namespace limn::starter
