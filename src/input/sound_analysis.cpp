#include "input/sound_analysis.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "input/analyser.hpp"
#include "platform/work_queue.hpp"

namespace limn::input {
namespace {

using scene::Soundtrack;

constexpr std::size_t samples_a_ms = Analyser::sample_rate / 1000;
constexpr auto samples_a_value = static_cast<std::size_t>(Analyser::sample_rate / Soundtrack::values_a_second);

/// How late the analyser is in one band, and where to look for the attack of what it finds.
struct Lateness {
    std::size_t level_ms;
    std::size_t max_onset_ms;
    /// The attack is sought through a gentler filter than the band's own, which delays it less. A kick begins far above
    /// the bass, so its filter is wider too.
    double from_hz;
    double to_hz;
    /// That filter's delay, and a margin by which an onset is rather early than late.
    double margin_ms;
};
constexpr std::array<Lateness, band_count> latenesses{
    {{16, 42, 25, 2000, 5}, {5, 25, 250, 2500, 1}, {3, 20, 5000, 18000, 1}}};

/// Where a stretch of sound is best split into a quieter part and a louder one, by Akaike's information criterion.
std::size_t attack_in(const std::deque<double>& energies) {
    const auto count = static_cast<double>(energies.size());
    const double total = std::reduce(energies.begin(), energies.end());
    // What is 40 dB under the rest is no attack, so a codec's pre-echo does not pass for one.
    const double floor = 1e-4 * total / count;
    std::pair best{Audio::never, energies.size()};
    double sum = 0;
    for (std::size_t split = 1; split < energies.size(); ++split) {
        sum += energies[split - 1];
        const auto early = static_cast<double>(split);
        const double before = floor + (sum / early);
        const double after = floor + ((total - sum) / (count - early));
        if (after <= before) continue;
        best = std::min(best, {(early * std::log(before)) + ((count - early) * std::log(after)), split});
    }
    return best.second;
}

/// Hears a sound from its start, and fills in a Soundtrack's levels and onsets.
class BandTracker {
public:
    /// The analyser first hears `opening`, to learn the sound's loudness and its drums.
    BandTracker(std::span<const float> opening, Soundtrack& track) : track_(track) {
        for (; opening.size() >= Analyser::hop; opening = opening.subspan(Analyser::hop))
            std::ignore = analyser_.analyse(opening.first<Analyser::hop>());
        analyser_.fall_silent();
        for (const Lateness& lateness : latenesses) {
            bands_.push_back({.filter = BandFilter({lateness.from_hz, 2}, {lateness.to_hz, 2}, Analyser::sample_rate),
                              .energies = std::deque<double>((lateness.max_onset_ms * samples_a_ms) + look_ahead)});
        }
    }

    void hear(std::span<const float> samples) {
        for (const float sample : samples) {
            hop_[heard_++ % Analyser::hop] = sample;
            if (heard_ % Analyser::hop == 0) analyse_hop();
        }
    }

    /// Hears enough silence to bring out the last levels and onsets.
    void finish() {
        hear(std::vector<float>(50 * samples_a_ms));
        for (std::vector<float>& levels : track_.levels) levels.resize(track_.peaks.size());
    }

private:
    /// An attack is placed once this many more samples have been heard.
    static constexpr std::size_t look_ahead = 2 * Analyser::hop;

    struct Band {
        BandFilter filter;
        /// The squares of the last samples, oldest first.
        std::deque<double> energies;
        /// When the onset that has been found is to be placed.
        std::size_t due = 0;
    };

    void analyse_hop() {
        const Analyser::Analysis analysis = analyser_.analyse(hop_);
        // As in the analyser, this keeps the filters out of denormal numbers.
        hop_.front() += 1e-9F;
        for (std::size_t index = 0; index < band_count; ++index) {
            Band& band = bands_[index];
            for (const float sample : hop_) {
                const double value = band.filter.filter(sample);
                band.energies.pop_front();
                band.energies.push_back(value * value);
            }
            if (band.due == heard_) place_onset(index);
            if (analysis.onsets[index]) band.due = heard_ + look_ahead;
            std::vector<float>& levels = track_.levels[index];
            if ((levels.size() * samples_a_value) + (latenesses[index].level_ms * samples_a_ms) <= heard_)
                levels.push_back(static_cast<float>(analysis.levels[index]));
        }
    }

    void place_onset(std::size_t index) {
        const std::deque<double>& energies = bands_[index].energies;
        const std::size_t ago = std::max(energies.size() - attack_in(energies), look_ahead);
        const double at_ms =
            ((static_cast<double>(heard_) - static_cast<double>(ago)) / samples_a_ms) - latenesses[index].margin_ms;
        track_.onsets[index].push_back(std::max(std::floor(at_ms), 0.0) / 1000);
    }

    Soundtrack& track_;
    Analyser analyser_;
    std::vector<Band> bands_;
    std::array<float, Analyser::hop> hop_{};
    std::size_t heard_ = 0;
};

/// Reads a sound as mono, and fills in a Soundtrack's length, peaks and loudness on the way.
class MeteredReader {
public:
    MeteredReader(SoundReader& sound, Soundtrack& track) : sound_(sound), track_(track) {}

    /// Some seconds of it, or none at its end.
    Result<std::vector<float>> read() {
        constexpr std::size_t min_samples = 8000 * samples_a_ms;
        std::vector<float> mono;
        while (!has_ended_ && mono.size() < min_samples) {
            const std::span<const float> stereo = LIMN_TRY(sound_.read());
            has_ended_ = stereo.empty();
            for (std::size_t at = 0; at + 1 < stereo.size(); at += 2)
                mono.push_back(meter(bounded(stereo[at]), bounded(stereo[at + 1])));
        }
        track_.length_s = static_cast<double>(count_) / Analyser::sample_rate;
        return mono;
    }

private:
    static float bounded(float sample) { return std::isfinite(sample) ? std::clamp(sample, -1.0F, 1.0F) : 0; }

    float meter(float left, float right) {
        const std::size_t place = count_++ % samples_a_value;
        if (place == 0) {
            track_.peaks.push_back(0);
            track_.loudness.push_back(0);
            energy_ = 0;
        }
        energy_ += ((left * left) + (right * right)) / 2;
        track_.peaks.back() = std::max({track_.peaks.back(), std::abs(left), std::abs(right)});
        track_.loudness.back() = std::sqrt(energy_ / static_cast<float>(place + 1));
        return (left + right) / 2;
    }

    SoundReader& sound_;
    Soundtrack& track_;
    std::size_t count_ = 0;
    float energy_ = 0;
    bool has_ended_ = false;
};

Result<> check_sound_length(double seconds) {
    if (seconds <= (60 * max_sound_minutes) + 1) return {};
    return fail(Code::too_large, "is longer than the limit of {} minutes; cut it into several pieces",
                max_sound_minutes);
}

}  // namespace

Result<Soundtrack> analyse_sound(SoundReader& sound) {
    LIMN_TRY(check_sound_length(sound.stated_seconds().value_or(0)));
    Soundtrack track;
    MeteredReader reader(sound, track);
    std::vector<float> samples = LIMN_TRY(reader.read());
    BandTracker tracker(samples, track);
    while (!samples.empty()) {
        LIMN_TRY(check_sound_length(track.length_s));
        WorkQueue::note_progress();
        tracker.hear(samples);
        samples = LIMN_TRY(reader.read());
    }
    tracker.finish();
    return track;
}

}  // namespace limn::input
