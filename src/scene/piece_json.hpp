#pragma once

#include "formats/json.hpp"
#include "scene/scene.hpp"

/// The JSON members that make a scene a timed piece. They are read in two steps, since the second needs its media and
/// bindings.
namespace limn::scene {

/// Reads `sound`, `markers` and `transport.first_beat`.
void read_piece_members(const json::Node& root, Scene& scene);

/// Loads the soundtrack, and sets the piece's length. A length that `scene` already has stands in for that of a sound
/// that can no longer be read.
void load_piece(const json::Node& root, Scene& scene, const LoadSound& load_sound);

/// A volume, where 1 leaves the sound as it is.
[[nodiscard]] double read_volume(const json::Node& node);

}  // namespace limn::scene
