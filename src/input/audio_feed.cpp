#include "input/audio_feed.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace limn::input {

Result<> AudioFeed::receive(const OscMessage& message, Instant now) {
    last_message_ = now;
    // A cue must not stop the synthetic beat, or hold up the levels of an analyser that has died.
    if (!message.address.starts_with("/audio/")) return {};
    // A feed that comes back with only an onset must not bring back levels that have faded.
    if (last_audio_) levels_ = at(now).levels;
    last_audio_ = now;

    constexpr std::string_view onset_prefix = "/audio/onset/";
    if (message.address.starts_with(onset_prefix)) {
        const auto* band = std::ranges::find(band_names, message.address.substr(onset_prefix.size()));
        if (band != band_names.end()) onsets_[band - band_names.begin()] = now;
    } else if (message.address == "/audio/lmh") {
        std::array<double, band_count> levels{};
        for (std::size_t band = 0; band < band_count; ++band) {
            const auto level = band < message.arguments.size() ? message.arguments[band] : std::nullopt;
            if (!level || std::isnan(*level) || std::abs(*level) > std::numeric_limits<float>::max()) {
                return fail(Code::invalid,
                            "/audio/lmh: argument {} ({}) is missing or no finite number; send three numbers", band + 1,
                            band_names[band]);
            }
            levels[band] = *level;
        }
        levels_ = levels;
    }
    return {};
}

Audio AudioFeed::at(Instant now, std::optional<double> idle_beats, double bpm) const {
    const double deadness =
        last_audio_ ? std::clamp(in_seconds(now - *last_audio_ - stale_after) / in_seconds(fade_time), 0.0, 1.0) : 1;
    const Audio idle = idle_beats && deadness > 0 ? synthetic_beat(*idle_beats, bpm) : Audio{};
    Audio audio;
    for (std::size_t band = 0; band < band_count; ++band) {
        audio.levels[band] = std::lerp(levels_[band], idle.levels[band], deadness);
        const std::optional<Instant>& onset = onsets_[band];
        const double since_real = onset ? std::max(in_seconds(now - *onset), 0.0) : Audio::never;
        audio.seconds_since_onset[band] = std::min(since_real, idle.seconds_since_onset[band]);
    }
    return audio;
}

Audio synthetic_beat(double beats, double bpm) {
    struct Drum {
        double first_beat;
        double every_beats;
        double ring_s;
        double peak;
    };
    constexpr std::array<Drum, band_count> drums{{{0, 1, 0.22, 0.8}, {1, 2, 0.3, 0.55}, {0.5, 1, 0.09, 0.45}}};
    constexpr double floor_level = 0.12;
    Audio audio;
    for (std::size_t band = 0; band < band_count; ++band) {
        const Drum& drum = drums[band];
        if (beats >= drum.first_beat) {
            audio.seconds_since_onset[band] = std::fmod(beats - drum.first_beat, drum.every_beats) * 60 / bpm;
        }
        audio.levels[band] = floor_level + (drum.peak * std::exp(-audio.seconds_since_onset[band] / drum.ring_s));
    }
    return audio;
}

}  // namespace limn::input
