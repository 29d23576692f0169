#pragma once

#include <array>
#include <optional>

#include "base/audio.hpp"
#include "base/clock.hpp"
#include "input/osc.hpp"

namespace limn::input {

/// What an audio analyser has last said over OSC. A small value, copied from thread to thread.
class AudioFeed {
public:
    /// With no message under /audio for this long, the feed is stale, and its levels fade out over the second time.
    static constexpr std::chrono::seconds stale_after{2};
    static constexpr std::chrono::seconds fade_time{1};
    /// The addresses that it acts on.
    static constexpr std::array addresses{"/audio/lmh", "/audio/onset/low", "/audio/onset/mid", "/audio/onset/high"};

    /// Bad arguments to a known address are an error, and change no level.
    Result<> receive(const OscMessage& message, Instant now);

    /// `idle_beats` is the show's position in beats. With it, a dead feed gives way to a synthetic beat.
    [[nodiscard]] Audio at(Instant now, std::optional<double> idle_beats = {}, double bpm = 120) const;

    /// At any address.
    [[nodiscard]] const std::optional<Instant>& last_message() const { return last_message_; }

private:
    std::array<double, band_count> levels_{};
    std::array<std::optional<Instant>, band_count> onsets_;
    std::optional<Instant> last_message_;
    std::optional<Instant> last_audio_;
};

/// A plain drum pattern: a kick on each beat, a snare on two and four, a hat between the beats.
[[nodiscard]] Audio synthetic_beat(double beats, double bpm);

}  // namespace limn::input
