#pragma once

#include <array>
#include <cstdint>

#include "retro/camera.hpp"

/// The terrain's shape and the flight over it, in doubles. The camera stays at z = 0 and the ground comes towards it.
namespace limn::retro::landscape {

inline constexpr double chunk_depth = 180;
inline constexpr int cells_across = 140;
inline constexpr int cells_deep = 130;
/// There is always ground this far ahead.
inline constexpr double sight = 168;

/// What scenes/terrain_points.wgsl computes. `logical_z` is fixed to the ground, and falls without end.
[[nodiscard]] double height(double x, double logical_z);

/// Two chunks take turns: one that has passed the camera goes behind the other.
struct Chunk {
    /// Of its middle, in the world and on the ground.
    double z = 0;
    double logical_z = 0;

    /// Of height()'s three waves at its middle: small enough for floats however far the flight has gone.
    [[nodiscard]] std::array<float, 3> phases() const;
};

[[nodiscard]] double distance_flown(double seconds, double speed);
/// The seed chooses where on the ground the flight begins.
[[nodiscard]] std::array<Chunk, 2> chunks_at(double distance, std::uint32_t seed);
[[nodiscard]] Camera camera_at(double seconds, Size screen);

}  // namespace limn::retro::landscape
