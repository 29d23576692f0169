#include "input/kick_detector.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace limn::input {
namespace {

using Wave = std::span<const double>;

/// The bass is kept at 1500 samples a second, which the next lengths count.
constexpr std::size_t samples_in_hop = 4;
/// 16 ms, about one wave of a kick.
constexpr std::size_t wave_length = 24;
/// A copy of the past is fitted to more than the newest wave, so that it cannot follow a jump in phase.
constexpr std::size_t fit_length = 48;
/// A copy of the past is from 5 to 60 ms old. One of the future is from 40 to 80 ms later.
constexpr std::size_t min_past_lag = 8;
constexpr std::size_t max_past_lag = 90;
constexpr std::size_t min_future_lag = 60;
constexpr std::size_t max_future_lag = 120;

/// -60 dB.
constexpr double silence = 0.001;
constexpr double top_fall_s = 4;
/// Under this share of the top attack, an attack is neither judged nor remembered.
constexpr double min_attack = 0.12;
/// A kick has this share of the top punch.
constexpr double min_punch = 0.65;

double dot(Wave a, Wave b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double rms(Wave wave) {
    return std::sqrt(dot(wave, wave) / static_cast<double>(wave.size()));
}

/// Finds the part of `others` that is most like `wave`, perhaps turned down, and subtracts it.
/// Gives the RMS of what is left of the newest `wave_length` samples, but no more than they had.
double unexplained(Wave wave, Wave others) {
    Wave best = wave;
    double best_gain = 0;
    double max_explained = 0;
    for (std::size_t at = 0; at + wave.size() <= others.size(); ++at) {
        const Wave copy = others.subspan(at, wave.size());
        const double common = dot(wave, copy);
        if (common <= 0) continue;
        const double energy = dot(copy, copy);
        const double gain = std::min(common / energy, 1.0);
        if (const double explained = gain * ((2 * common) - (gain * energy)); explained > max_explained) {
            max_explained = explained;
            best = copy;
            best_gain = gain;
        }
    }
    double sum = 0;
    for (std::size_t at = 0; at < wave_length; ++at) {
        const double left = wave[at] - (best_gain * best[at]);
        sum += left * left;
    }
    return std::min(std::sqrt(sum / wave_length), rms(wave.first(wave_length)));
}

/// The most that a level was from 24 to 53 ms ago, which is before the attack of anything that is rising now.
double level_before(const auto& levels) {
    return std::ranges::max(levels.window(9, 12));
}

struct Match {
    /// 1 less the correlation, so 0 for the same shape.
    double distance = 2;
    /// How loud the wave is beside its match, up to 1.
    double gain = 0;
};

/// The part of `others` whose shape is nearest to that of `wave`.
Match nearest(Wave wave, Wave others) {
    const double energy = dot(wave, wave);
    Match best;
    for (std::size_t at = 0; at + wave.size() <= others.size(); ++at) {
        const Wave other = others.subspan(at, wave.size());
        const double other_energy = dot(other, other);
        if (energy * other_energy == 0) continue;
        const double distance = 1 - (dot(wave, other) / std::sqrt(energy * other_energy));
        if (distance < best.distance) best = {distance, std::min(std::sqrt(energy / other_energy), 1.0)};
    }
    return best;
}

}  // namespace

KickDetector::KickDetector()
    : bass_filter_({25, 2}, {140, 4}, sample_rate),
      wave_filter_({25, 2}, {200, 2}, sample_rate),
      snare_filter_({160, 2}, {400, 2}, sample_rate) {}

bool KickDetector::detect(std::span<const double, hop> samples) {
    // 80 ms.
    constexpr std::size_t min_hops_between_kicks = 30;
    listen(samples);
    remember_hit();
    if (++hops_since_kick_ < min_hops_between_kicks || !is_worth_judging(samples) || !begins_like_a_kick())
        return false;
    hops_since_kick_ = 0;
    return true;
}

void KickDetector::listen(std::span<const double, hop> samples) {
    double snare_energy = 0;
    for (std::size_t at = 0; at < hop; ++at) {
        const double bass = bass_filter_.filter(samples[at]);
        const double wave = wave_filter_.filter(samples[at]);
        const double snare = snare_filter_.filter(samples[at]);
        snare_energy += snare * snare;
        if ((at + 1) % (hop / samples_in_hop) != 0) continue;
        bass_.push(bass);
        wave_.push(wave);
    }
    snare_energies_.push(snare_energy / hop);
    snare_levels_.push(loudness(snare_energies_.window(0, 4)));
    novelties_.push(
        unexplained(bass_.window(0, fit_length), bass_.window(min_past_lag, max_past_lag - min_past_lag + fit_length)));

    // A snare drum thumps in the bass too, by about this share of its own band.
    constexpr double snare_leak = 0.22;
    const double snare_rise = std::max(snare_levels_[0] - level_before(snare_levels_), 0.0);
    attacks_.push(std::max(novelties_[0] - level_before(novelties_) - (snare_leak * snare_rise), 0.0));

    const double fall = std::exp(-static_cast<double>(hop) / sample_rate / top_fall_s);
    // However long it is since a kick, a snare drum or a voice must not become the measure of one.
    const double min_top = std::max(snare_leak * snare_levels_[0], silence);
    top_attack_ = std::max({attacks_[0], top_attack_ * fall, min_top});
    top_punch_ = std::max(top_punch_ * fall, min_top);
}

void KickDetector::remember_hit() {
    // In hops: how long ago the attack peaked, and how far it stands above all others.
    constexpr std::size_t peak = 36;
    constexpr std::size_t reach = 12;
    const double attack = attacks_[peak];
    if (attack < min_attack * top_attack_ || attack < std::ranges::max(attacks_.window(peak - reach, (2 * reach) + 1)))
        return;
    std::size_t start = peak;
    while (start < peak + reach && attacks_[start + 1] > attack / 4) ++start;

    // This wave ends a little after the peak, so that it holds none of the quiet before the sound.
    constexpr std::size_t ago = (peak - 2) * samples_in_hop;
    static_assert(ago >= max_future_lag);
    const Wave future = bass_.window(ago - max_future_lag, max_future_lag - min_future_lag + wave_length);
    const double punch = std::sqrt(attack * unexplained(bass_.window(ago, wave_length), future));
    top_punch_ = std::max(top_punch_, punch);

    constexpr std::size_t max_hits = 24;
    const Wave wave = wave_.window(peak * samples_in_hop, ((start - peak + 1) * samples_in_hop) + wave_length - 1);
    hits_.push_back({.wave = {wave.begin(), wave.end()}, .punch = punch});
    if (hits_.size() > max_hits) hits_.pop_front();
}

bool KickDetector::is_worth_judging(std::span<const double, hop> samples) const {
    constexpr double min_newest_over_bass = 0.6;
    constexpr double min_over_last_attack = 0.5;
    constexpr double min_over_usual = 1.5;
    const double attack = attacks_[0];
    const double bass = rms(bass_.window(0, wave_length));
    if (bass < silence || attack < min_attack * top_attack_) return false;
    // The end of a sound is novel too.
    if (rms(samples) < min_newest_over_bass * bass) return false;
    // An echo, or a kick's second lobe, from 50 to 190 ms after it.
    if (attack < min_over_last_attack * std::ranges::max(attacks_.window(20, 50))) return false;
    // Noise is novel all the time.
    return attack > min_over_usual * novelties_.quantile(1.0 / 3);
}

// The hits vote, each with a weight that falls as its wave differs. A sound that is like none goes by its own attack.
bool KickDetector::begins_like_a_kick() const {
    constexpr double distance_scale = 0.04;
    constexpr double own_weight = 0.05;
    constexpr double own_discount = 0.8;
    constexpr double twin_distance = 0.03;
    constexpr double twin_punch = 0.85;
    static_assert(own_discount > min_punch, "or the first kick of all could never count");
    // The start of a snare drum's thump can have a soft kick's shape.
    const bool may_be_soft_kick = rms(bass_.window(0, wave_length)) > snare_levels_[0] / 2;
    double weights = own_weight;
    double votes = own_weight * own_discount * attacks_[0] / top_attack_;
    for (const Hit& hit : hits_) {
        const Match match = nearest(wave_.window(0, wave_length), hit.wave);
        const double punch = hit.punch / top_punch_;
        // The twin of a sure kick is the same drum, however softly it is played.
        if (may_be_soft_kick && match.distance < twin_distance && punch > twin_punch) return true;
        const double weight = std::exp(-match.distance / distance_scale);
        weights += weight;
        votes += weight * match.gain * punch;
    }
    return votes / weights > min_punch;
}

}  // namespace limn::input
