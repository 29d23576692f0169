#pragma once

#include <cstdint>

#include "starter/parts.hpp"

namespace limn::starter {

enum class Texture : std::uint8_t {
    /// It has hardly any edges, like a screen.
    plain,
    /// It has long straight edges, like a building.
    built,
    organic,
};

/// What is seen in a pack. The colour and the edges are those of its body.
struct Survey {
    Parts parts;
    Rgb color{1, 1, 1};
    Texture texture = Texture::plain;
    /// The mean distance between edges, as a share of the canvas's shorter side. At most 1.
    float edge_spacing = 1;
    bool has_photo = false;
    bool has_depth = false;
    /// From the photo, so that it survives cutting the surface again. With no photo, from the ids.
    std::uint64_t seed = 0;
};

[[nodiscard]] Survey survey(const surface::Pack& pack, const surface::Identity& identity);

}  // namespace limn::starter
