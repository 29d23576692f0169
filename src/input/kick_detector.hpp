#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <vector>

#include "input/band_filter.hpp"
#include "input/history.hpp"

namespace limn::input {

/// Finds kick drums in music as they begin.
///
/// 1. A held note or a kick's tail repeats itself. So the **novelty** of the bass is the part of it that is no copy
///    of what came just before, and an **attack** is a rise in novelty.
/// 2. A bass note has an attack too, and its first wave is much like a kick's. They differ afterwards, when the note
///    goes on as it began and the drum does not. So a tenth of a second later each attack gets its **punch**, which
///    is high only if it is no copy of what followed either.
/// 3. That is too late to report. But music repeats its sounds, so a new attack is judged by the punch of the recent
///    ones whose waves began as its own does.
class KickDetector {
public:
    static constexpr int sample_rate = 48000;
    /// The samples that it takes at a time: 2.7 ms.
    static constexpr std::size_t hop = 128;

    KickDetector();

    /// True if a kick has just begun. The samples must be finite.
    [[nodiscard]] bool detect(std::span<const double, hop> samples);

private:
    /// A past attack.
    struct Hit {
        /// From its peak back to before its start.
        std::vector<double> wave;
        double punch;
    };

    void listen(std::span<const double, hop> samples);
    void remember_hit();
    [[nodiscard]] bool is_worth_judging(std::span<const double, hop> samples) const;
    [[nodiscard]] bool begins_like_a_kick() const;

    BandFilter bass_filter_;
    /// A little wider than the bass, so that it is earlier and has more detail.
    BandFilter wave_filter_;
    /// Just above the bass, where a snare drum is loudest.
    BandFilter snare_filter_;

    /// At 1500 samples a second.
    History<256> bass_;
    History<256> wave_;
    /// One value for each hop.
    History<4> snare_energies_;
    History<32> snare_levels_;
    History<1024> novelties_;
    History<70> attacks_;

    std::deque<Hit> hits_;
    /// The greatest of the last few seconds.
    double top_attack_ = 0;
    double top_punch_ = 0;
    std::size_t hops_since_kick_ = 1000;
};

}  // namespace limn::input
