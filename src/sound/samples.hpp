#pragma once

#include <cmath>
#include <cstdint>

/// All sound here is stereo, left first. A frame is one sample of each channel.
namespace limn::sound {

/// A count of frames, or a position among them.
using Frames = std::int64_t;

inline constexpr int sample_rate = 48000;
inline constexpr Frames channels = 2;
/// Sound is mixed 5 ms at a time.
inline constexpr Frames block_frames = 240;

[[nodiscard]] inline Frames frames_in(double seconds) {
    // A scene may give any number. This is years, and leaves room for sums.
    constexpr double max_s = 1e9;
    return std::llround(std::fmax(-max_s, std::fmin(seconds, max_s)) * sample_rate);
}

[[nodiscard]] inline double seconds_in(Frames frames) {
    return static_cast<double>(frames) / sample_rate;
}

inline constexpr float full_scale_16 = 32768;

[[nodiscard]] inline std::int16_t to_16_bits(float sample) {
    if (std::isnan(sample)) return 0;
    return static_cast<std::int16_t>(
        std::lrint(std::fmax(-full_scale_16, std::fmin(sample * full_scale_16, full_scale_16 - 1))));
}

}  // namespace limn::sound
