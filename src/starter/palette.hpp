#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <vector>

namespace limn::starter {

/// In linear light.
using Rgb = glm::vec3;

struct Palette {
    /// Nearly white, for lamps and highlights.
    Rgb light;
    Rgb main;
    /// A neighbour of `main` on the colour wheel.
    Rgb second;
    /// It contrasts with both.
    Rgb accent;
    /// For a lamp's pool and for its shadows. Only warm light with cool shadows looks like real relief.
    Rgb warm;
    Rgb shade;
};

/// At least three palettes that a wall of this colour reflects well. `seed` chooses their order.
[[nodiscard]] std::vector<Palette> palettes_for(Rgb wall, std::uint64_t seed);

}  // namespace limn::starter
