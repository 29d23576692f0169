#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "base/audio.hpp"
#include "input/kick_detector.hpp"

namespace limn::input {

/// Finds the levels and onsets of three bands in sound. It levels itself, so the input's volume does not matter.
/// It filters sample by sample, since a spectrum's window would make an onset late. The low band's onsets are kicks.
class Analyser {
public:
    static constexpr int sample_rate = KickDetector::sample_rate;
    /// The samples that it takes at a time.
    static constexpr std::size_t hop = KickDetector::hop;

    struct Analysis {
        /// From 0 to 1.
        std::array<double, band_count> levels{};
        std::array<bool, band_count> onsets{};
    };

    Analyser();

    [[nodiscard]] Analysis analyse(std::span<const float, hop> samples);
    /// Lets what it has just heard die away. It keeps what it has learnt of the sound's loudness and its drums.
    void fall_silent();

private:
    struct Band {
        /// Gives its loudness over the last `window` hops.
        double take(std::span<const double, hop> samples, std::size_t window);

        BandFilter filter;
        /// The mean square of each hop.
        History<32> energies;
        /// The band's recent peak loudness.
        double ceiling = 0;
        double level = 0;
        std::size_t hops_since_onset = 1000;
    };

    std::vector<Band> bands_;
    KickDetector kicks_;
};

}  // namespace limn::input
