#include "input/analyser.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace limn::input {
namespace {

constexpr double hop_s = static_cast<double>(Analyser::hop) / Analyser::sample_rate;

struct Tuning {
    double from_hz;
    double to_hz;
    /// The hops over which its loudness is taken. In the bass that must be half a wave.
    std::size_t window;
    /// The ceiling is at least this share of the loudest band's, so that what leaks into an empty band stays small.
    double share_of_loudest;
    double fall_s;
};
constexpr std::array<Tuning, band_count> tunings{
    {{25, 120, 4, 0.6, 0.16}, {250, 2500, 3, 0.15, 0.12}, {5000, 18000, 2, 0.04, 0.08}}};

/// For the bands above the bass.
struct OnsetRule {
    /// An onset is this many times as loud as anything in the hops just before.
    double rise;
    /// And it is at least this share of the band's ceiling.
    double min;
    double quiet_after_s;
};
constexpr std::array<OnsetRule, band_count - 1> onset_rules{{{1.8, 0.25, 0.07}, {1.8, 0.15, 0.05}}};

/// -60 dB. Under this is silence, however long it lasts.
constexpr double min_ceiling = 0.001;
constexpr double ceiling_fall_s = 6;

/// Of the windows that end before the newest begins, for about 45 ms back.
double loudest_before(const History<32>& energies, std::size_t window) {
    constexpr std::size_t hops_back = 17;
    double loudest = 0;
    for (std::size_t back = window + 1; back <= hops_back; ++back)
        loudest = std::max(loudest, loudness(energies.window(back, window)));
    return loudest;
}

std::array<double, Analyser::hop> safe_to_filter(std::span<const float, Analyser::hop> samples) {
    std::array<double, Analyser::hop> safe{};
    std::ranges::transform(samples, safe.begin(),
                           [](double sample) { return std::isfinite(sample) ? std::clamp(sample, -4.0, 4.0) : 0; });
    // Keeps the filters out of denormal numbers, which are slow, through a silence.
    safe.front() += 1e-9;
    return safe;
}

}  // namespace

double Analyser::Band::take(std::span<const double, hop> samples, std::size_t window) {
    double sum = 0;
    for (const double sample : samples) {
        const double value = filter.filter(sample);
        sum += value * value;
    }
    energies.push(sum / hop);
    const double now = loudness(energies.window(0, window));
    ceiling = std::max({now, ceiling * std::exp(-hop_s / ceiling_fall_s), min_ceiling});
    return now;
}

Analyser::Analyser() {
    for (const Tuning& tuning : tunings)
        bands_.push_back({.filter = BandFilter({tuning.from_hz, 4}, {tuning.to_hz, 4}, sample_rate), .energies = {}});
}

void Analyser::fall_silent() {
    // 0.2 s, which is longer than any onset waits for the one before it.
    constexpr int hops = 75;
    for (int done = 0; done < hops; ++done) std::ignore = analyse(std::array<float, hop>{});
    for (Band& band : bands_) band.level = 0;
}

Analyser::Analysis Analyser::analyse(std::span<const float, hop> samples) {
    const std::array<double, hop> safe = safe_to_filter(samples);
    std::array<double, band_count> now{};
    for (std::size_t index = 0; index < band_count; ++index)
        now[index] = bands_[index].take(safe, tunings[index].window);
    const double loudest = std::ranges::max_element(bands_, {}, &Band::ceiling)->ceiling;
    Analysis analysis;
    analysis.onsets.front() = kicks_.detect(safe);
    for (std::size_t index = 0; index < band_count; ++index) {
        Band& band = bands_[index];
        const Tuning& tuning = tunings[index];
        const double share =
            now[index] > min_ceiling ? now[index] / std::max(band.ceiling, tuning.share_of_loudest * loudest) : 0;
        analysis.levels[index] = band.level = std::max(share, band.level * std::exp(-hop_s / tuning.fall_s));
        if (index == 0) continue;
        const OnsetRule& rule = onset_rules[index - 1];
        analysis.onsets[index] = static_cast<double>(++band.hops_since_onset) * hop_s > rule.quiet_after_s &&
                                 share > rule.min &&
                                 now[index] > rule.rise * loudest_before(band.energies, tuning.window);
        if (analysis.onsets[index]) band.hops_since_onset = 0;
    }
    return analysis;
}

}  // namespace limn::input
