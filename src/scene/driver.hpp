#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "base/audio.hpp"
#include "base/controls.hpp"
#include "base/knobs.hpp"
#include "base/text.hpp"
#include "base/transport.hpp"

namespace limn::scene {

enum class Source : std::uint8_t {
    constant,
    bars,
    beats,
    phase,
    time,
    integrate,
    band,
    onset,
    slider,
    note,
    cc,
    osc_value,
    osc_trigger
};
inline constexpr Names<13> source_names{"const",           "clock.bars", "clock.beats", "clock.phase", "clock.time",
                                        "clock.integrate", "audio.band", "audio.onset", "ui.slider",   "midi.note",
                                        "midi.cc",         "osc.value",  "osc.trigger"};

enum class Shape : std::uint8_t { saw, ramp_down, pingpong, sine, square, random };
inline constexpr Names<6> shape_names{"saw", "ramp_down", "pingpong", "sine", "square", "random"};

/// How a note's level rises and falls. Times are in seconds, and the falls are exponential.
struct Envelope {
    /// `held_s` is how long it was held for, or has been so far.
    [[nodiscard]] double level(double held_s, double since_release_s) const;

    double attack = 0;
    double decay = 0;
    double sustain = 1;
    double release = 0.3;
};

/// Where a scalar input gets its value in each frame.
struct Driver {
    Source source = Source::constant;
    /// The source's one number: `value`, `n`, `rate`, `decay` or `default`.
    double amount = 0;
    std::size_t band = 0;
    std::string slider;
    Control control;
    /// Which argument of an OSC message.
    std::size_t argument = 0;
    Envelope envelope;
    /// With this, a hit starts an even rise from 0 to 1 in place of an envelope.
    std::optional<double> ramp_s;
    Shape shape = Shape::saw;
    std::int64_t seed = 0;
    std::optional<std::array<double, 2>> range;
    /// For Source::integrate: its rate, and a key by which it finds its phase again in an edited scene.
    std::shared_ptr<const Driver> rate;
    std::uint64_t phase_key = 0;

    /// Whether it goes round from 0 to 1, and so can take a shape.
    [[nodiscard]] bool is_cyclic() const;
    /// How many times a `clock.bars`, `clock.beats` or `clock.phase` has gone round.
    [[nodiscard]] double cycles(const Transport& transport) const;
    /// For people: "clock.bars(4) sine".
    [[nodiscard]] std::string label() const;
    /// The least and the most that it gives in ordinary use.
    [[nodiscard]] std::array<double, 2> extent() const;
};

/// A position on a cycle. Kept in two parts, the phase is as fine after a month as after a second.
struct CyclePosition {
    std::int64_t count = 0;
    double phase = 0;

    [[nodiscard]] static CyclePosition at(double cycles);
};

/// The phases of `clock.integrate` drivers and the playheads of clips: the only state that a scene gathers as it plays.
class Integrators {
public:
    /// A new one starts where it would be had it always run at this rate.
    CyclePosition advance(std::uint64_t key, double rate_hz, double seconds);
    /// Forgets those that were not advanced to `seconds`.
    void keep_current(double seconds);

private:
    struct State {
        CyclePosition position;
        double rate_hz = 0;
        double seconds = 0;
    };
    std::unordered_map<std::uint64_t, State> states_;
};

/// All that drivers read in one frame.
struct Signals {
    const Transport& transport;
    const Audio& audio;
    const Knobs& knobs;
    /// Null if none have come. Their times are compared with `now`.
    const ControlStates* cues = nullptr;
    Instant now{};

    /// These two are scaled by the audioListen master.
    [[nodiscard]] double level(std::size_t band) const;
    [[nodiscard]] double envelope(std::size_t band, double decay_s) const;
};

[[nodiscard]] double value_of(const Driver& driver, const Signals& signals, Integrators& integrators);

}  // namespace limn::scene
