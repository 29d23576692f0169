#pragma once

#include <span>

#include "dmx/fixture.hpp"
#include "dmx/network.hpp"

namespace limn::dmx {

/// Sets the channels that make a fixture give `lights`, of which it has one for each pixel.
void write_levels(const Fixture& fixture, std::span<const Light> lights, Universes& universes);

/// Whether it has a red, green or blue channel. Any other fixture gives a light's luminance.
[[nodiscard]] bool has_color(const Fixture& fixture);

}  // namespace limn::dmx
