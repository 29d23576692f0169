#pragma once

#include <cmath>

namespace limn {

inline constexpr double beats_per_bar = 4;

[[nodiscard]] inline double fract(double x) {
    return x - std::floor(x);
}

/// A show's own clock. Doubles keep it exact to a nanosecond for months.
struct Transport {
    double seconds = 0;
    double bpm = 120;
    /// Lets the tempo change, or a bar line be set, with no jump in time.
    double beat_offset = 0;

    /// A clock at a steady tempo whose first bar line is at `first_beat_s`.
    [[nodiscard]] static Transport steady(double seconds, double bpm, double first_beat_s) {
        return {.seconds = seconds, .bpm = bpm, .beat_offset = -first_beat_s * bpm / 60};
    }

    [[nodiscard]] double beats() const { return (seconds * bpm / 60) + beat_offset; }
    [[nodiscard]] double bars() const { return beats() / beats_per_bar; }
};

}  // namespace limn
