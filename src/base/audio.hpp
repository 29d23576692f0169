#pragma once

#include <array>
#include <cstddef>
#include <limits>

#include "base/text.hpp"

namespace limn {

inline constexpr std::size_t band_count = 3;
inline constexpr Names<band_count> band_names{"low", "mid", "high"};

/// What the music is doing at one moment. The default is silence.
struct Audio {
    static constexpr double never = std::numeric_limits<double>::infinity();

    std::array<double, band_count> levels{};
    std::array<double, band_count> seconds_since_onset{never, never, never};
};

}  // namespace limn
