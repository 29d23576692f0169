#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/audio.hpp"

namespace limn::input {

/// Finds the levels and onsets of three bands in sound. It levels itself, so the input's volume does not matter.
/// It filters sample by sample, since a spectrum's window would make a kick late.
class Analyser {
public:
    static constexpr int sample_rate = 48000;
    /// The samples that it takes at a time: 2.7 ms.
    static constexpr std::size_t hop = 128;

    struct Analysis {
        /// From 0 to 1.
        std::array<double, band_count> levels{};
        std::array<bool, band_count> onsets{};
    };

    Analyser();

    [[nodiscard]] Analysis analyse(std::span<const float, hop> samples);

private:
    struct Biquad {
        enum class Pass : std::uint8_t { low, high };

        [[nodiscard]] static Biquad of(Pass pass, double cutoff_hz, double q);
        double filter(double in);

        std::array<double, 3> feed{1, 0, 0};
        std::array<double, 2> back{};
        std::array<double, 2> state{};
    };

    struct Band {
        void tune(double from_hz, double to_hz);
        /// Gives its loudness over the last `window` hops.
        double take(std::span<const float, hop> samples, std::size_t window);
        std::array<Biquad, 4> filters;
        /// The mean square of each of the last hops, the newest first.
        std::array<double, 32> energies{};
        /// The band's recent peak loudness.
        double ceiling = 0;
        double level = 0;
        std::size_t hops_since_onset = 1000;
    };

    [[nodiscard]] bool has_knock(std::span<const float, hop> samples, double bass);

    std::array<Band, band_count> bands_;
    /// Just above the bass, where a kick's beater is.
    Band knock_;
};

}  // namespace limn::input
