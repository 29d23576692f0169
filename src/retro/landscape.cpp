#include "retro/landscape.hpp"

#include <cmath>
#include <numbers>

namespace limn::retro::landscape {

double height(double x, double logical_z) {
    return (std::sin(x * 0.33) * std::cos(logical_z * 0.2) * 2.8) + (std::sin((x * 0.77) + (logical_z * 0.26)) * 0.95) +
           (std::cos((x * 0.16) - (logical_z * 0.13)) * 1.8);
}

std::array<float, 3> Chunk::phases() const {
    const auto phase = [&](double frequency) {
        return static_cast<float>(std::remainder(logical_z * frequency, 2 * std::numbers::pi));
    };
    return {phase(0.2), phase(0.26), phase(0.13)};
}

double distance_flown(double seconds, double speed) {
    constexpr double units_a_second = 12;
    return seconds * speed * units_a_second;
}

std::array<Chunk, 2> chunks_at(double distance, std::uint32_t seed) {
    constexpr double lap = 2 * chunk_depth;
    constexpr double wraps_past = (chunk_depth / 2) + (chunk_depth - sight);
    constexpr std::uint32_t starting_places = 65521;
    const auto chunk = [&](double first_z) {
        const double laps = std::ceil((first_z + distance - wraps_past) / lap);
        return Chunk{.z = first_z + distance - (laps * lap),
                     .logical_z = first_z - ((laps + (seed % starting_places)) * lap)};
    };
    return {chunk(-40), chunk(-40 - chunk_depth)};
}

Camera camera_at(double seconds, Size screen) {
    return {.position = {0, static_cast<float>(6 + (std::sin(seconds * 0.33) * 0.9)), 0},
            .rotation = {-0.22F, 0, static_cast<float>(std::sin(seconds * 0.17) * 0.009)},
            .screen = screen};
}

}  // namespace limn::retro::landscape
