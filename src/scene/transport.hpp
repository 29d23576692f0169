#pragma once

#include <cmath>

namespace limn::scene {

inline constexpr double beats_per_bar = 4;

[[nodiscard]] inline double fract(double x) {
    return x - std::floor(x);
}

/// A show's own clock. Doubles keep it exact to a nanosecond for months.
struct Transport {
    double seconds = 0;
    double bpm = 120;

    [[nodiscard]] double beats() const { return seconds * bpm / 60; }
    [[nodiscard]] double bars() const { return beats() / beats_per_bar; }
};

}  // namespace limn::scene
