#include "input/analyser.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace limn::input {
namespace {

constexpr double hop_s = static_cast<double>(Analyser::hop) / Analyser::sample_rate;

struct Tuning {
    double from_hz;
    double to_hz;
    /// The hops over which its loudness is taken. In the bass that must be half a wave.
    std::size_t window;
    /// An onset is this many times as loud as anything in the hops just before.
    double rise;
    /// And it is at least this share of the band's ceiling.
    double min;
    /// The ceiling is at least this share of the loudest band's, so that what leaks into an empty band stays small.
    double share_of_loudest;
    double quiet_after_onset_s;
    double fall_s;
};
constexpr std::array<Tuning, band_count> tunings{{{25, 120, 4, 1.5, 0.3, 0.6, 0.08, 0.16},
                                                  {250, 2500, 3, 1.8, 0.25, 0.15, 0.07, 0.12},
                                                  {5000, 18000, 2, 1.8, 0.15, 0.04, 0.05, 0.08}}};

/// -60 dB. Under this is silence, however long it lasts.
constexpr double min_ceiling = 0.001;
constexpr double ceiling_fall_s = 6;

double loudness(std::span<const double> energies) {
    return std::sqrt(std::reduce(energies.begin(), energies.end()) / static_cast<double>(energies.size()));
}

/// Of the windows that end before the newest begins, for about 45 ms back.
double loudest_before(std::span<const double> energies, std::size_t window) {
    constexpr std::size_t hops_back = 17;
    double loudest = 0;
    for (std::size_t back = window + 1; back <= hops_back; ++back)
        loudest = std::max(loudest, loudness(energies.subspan(back, window)));
    return loudest;
}

}  // namespace

Analyser::Biquad Analyser::Biquad::of(Pass pass, double cutoff_hz, double q) {
    const double k = std::tan(std::numbers::pi * cutoff_hz / sample_rate);
    const double scale = 1 / (1 + (k / q) + (k * k));
    const double gain = pass == Pass::low ? k * k * scale : scale;
    return {.feed = {gain, (pass == Pass::low ? 2 : -2) * gain, gain},
            .back = {2 * ((k * k) - 1) * scale, (1 - (k / q) + (k * k)) * scale}};
}

double Analyser::Biquad::filter(double in) {
    const double out = (feed[0] * in) + state[0];
    state = {(feed[1] * in) - (back[0] * out) + state[1], (feed[2] * in) - (back[1] * out)};
    return out;
}

void Analyser::Band::tune(double from_hz, double to_hz) {
    // The two halves of a fourth-order Butterworth filter.
    constexpr double first_q = 0.5412;
    constexpr double second_q = 1.3066;
    using enum Biquad::Pass;
    filters = {Biquad::of(high, from_hz, first_q), Biquad::of(high, from_hz, second_q), Biquad::of(low, to_hz, first_q),
               Biquad::of(low, to_hz, second_q)};
}

double Analyser::Band::take(std::span<const float, hop> samples, std::size_t window) {
    // Keeps the filters out of denormal numbers, which are slow, through a silence.
    constexpr double hiss = 1e-9;
    double sum = 0;
    for (std::size_t at = 0; at < hop; ++at) {
        double value = (std::isfinite(samples[at]) ? std::clamp<double>(samples[at], -4, 4) : 0) + (at == 0 ? hiss : 0);
        for (Biquad& filter : filters) value = filter.filter(value);
        sum += value * value;
    }
    std::ranges::rotate(energies, energies.end() - 1);
    energies.front() = sum / hop;
    const double now = loudness(std::span(energies).first(window));
    ceiling = std::max({now, ceiling * std::exp(-hop_s / ceiling_fall_s), min_ceiling});
    return now;
}

Analyser::Analyser() {
    for (std::size_t index = 0; index < band_count; ++index)
        bands_[index].tune(tunings[index].from_hz, tunings[index].to_hz);
    knock_.tune(100, 200);
}

// A kick over a held bass note makes the bass no louder. A snare knocks too, but has more above that.
bool Analyser::has_knock(std::span<const float, hop> samples, double bass) {
    constexpr std::size_t window = 3;
    constexpr std::size_t hops_since_stick = 6;
    const double knock = knock_.take(samples, window);
    const auto recent = [&](const Band& band) { return loudness(std::span(band.energies).first(hops_since_stick)); };
    const double ceiling = bands_.front().ceiling;
    return bass > 0.5 * ceiling && knock > 0.2 * ceiling && knock > 2 * loudest_before(knock_.energies, window) &&
           knock > 1.2 * (recent(bands_[1]) + recent(bands_[2]));
}

Analyser::Analysis Analyser::analyse(std::span<const float, hop> samples) {
    std::array<double, band_count> now{};
    for (std::size_t index = 0; index < band_count; ++index)
        now[index] = bands_[index].take(samples, tunings[index].window);
    const bool is_knock = has_knock(samples, now.front());
    const double loudest = std::ranges::max_element(bands_, {}, &Band::ceiling)->ceiling;
    Analysis analysis;
    for (std::size_t index = 0; index < band_count; ++index) {
        Band& band = bands_[index];
        const Tuning& tuning = tunings[index];
        const double share = now[index] / std::max(band.ceiling, tuning.share_of_loudest * loudest);
        const bool is_sound = now[index] > min_ceiling;
        analysis.levels[index] = band.level =
            std::max(is_sound ? share : 0, band.level * std::exp(-hop_s / tuning.fall_s));
        const bool has_risen =
            now[index] > tuning.rise * loudest_before(band.energies, tuning.window) || (index == 0 && is_knock);
        analysis.onsets[index] = static_cast<double>(++band.hops_since_onset) * hop_s > tuning.quiet_after_onset_s &&
                                 is_sound && share > tuning.min && has_risen;
        if (analysis.onsets[index]) band.hops_since_onset = 0;
    }
    return analysis;
}

}  // namespace limn::input
