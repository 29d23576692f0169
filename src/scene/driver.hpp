#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/audio.hpp"
#include "base/controls.hpp"
#include "base/knobs.hpp"
#include "base/text.hpp"
#include "base/transport.hpp"
#include "scene/keys.hpp"

namespace limn::scene {

enum class Source : std::uint8_t {
    constant,
    bars,
    beats,
    phase,
    time,
    integrate,
    keys,
    band,
    onset,
    slider,
    note,
    cc,
    dmx,
    osc_value,
    osc_trigger
};
inline constexpr Names<15> source_names{"const",           "clock.bars", "clock.beats", "clock.phase", "clock.time",
                                        "clock.integrate", "keys",       "audio.band",  "audio.onset", "ui.slider",
                                        "midi.note",       "midi.cc",    "dmx",         "osc.value",   "osc.trigger"};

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

struct PhaseTable;

/// Where an input gets its value in each frame. The source's value goes through `curve`, `range`, `scale` and `clamp`,
/// in that order. Copies share their large parts.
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
    /// For Source::keys: whether they are placed in beats, and not in seconds.
    bool counts_beats = false;
    std::int64_t seed = 0;
    std::shared_ptr<const Keys> keys;
    std::shared_ptr<const Keys> curve;
    std::optional<std::array<double, 2>> range;
    std::shared_ptr<const Driver> scale;
    std::optional<std::array<double, 2>> clamp;
    /// For Source::integrate: its rate, and a key by which it finds its phase again in an edited scene.
    std::shared_ptr<const Driver> rate;
    std::uint64_t phase_key = 0;
    /// For Source::integrate. It is blank until tabulate_phases() has the whole scene.
    std::shared_ptr<PhaseTable> phases;

    /// Calls `visit` with each driver within it, and then with itself.
    template <class Visit>
    void each_part(const Visit& visit) const {
        if (rate) rate->each_part(visit);
        if (scale) scale->each_part(visit);
        visit(*this);
    }
    [[nodiscard]] bool is_constant() const { return source == Source::constant && (!scale || scale->is_constant()); }
    /// Whether it goes round from 0 to 1, and so can take a shape.
    [[nodiscard]] bool is_cyclic() const;
    /// How many times a `clock.bars`, `clock.beats` or `clock.phase` has gone round.
    [[nodiscard]] double cycles(const Transport& transport) const;
    /// Where its keys are read: at the beats or the seconds.
    [[nodiscard]] double key_position(const Transport& transport) const {
        return counts_beats ? transport.beats() : transport.seconds;
    }
    /// For people: "clock.bars(4) sine".
    [[nodiscard]] std::string label() const;
    /// The minimum and maximum that it gives in ordinary use.
    [[nodiscard]] std::array<double, 2> extent() const;
};

/// How far a `clock.integrate` has turned at each time, as far as that can be known ahead: from keys, clocks and the
/// soundtrack, with every knob at its default. Whatever else moves its rate is added up as the scene plays.
struct PhaseTable {
    /// It goes on past its end at `last_rate_hz`.
    [[nodiscard]] double turns_at(double seconds) const;

    /// At each step from time 0. With none, nothing is known ahead.
    std::vector<double> turns;
    double steps_a_second = 1;
    double last_rate_hz = 0;
    /// The clock that it was made with, at time 0, and whether it heard a soundtrack.
    Transport beginning;
    bool hears_sound = false;
    /// Is added to the driver's `phase_key`. In a timed piece it differs for each rate, so that after an edit the phase
    /// is what it will be when the piece plays from its start.
    std::uint64_t rate_hash = 0;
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
    /// A new one starts where it would be had it always run at this rate. `table` turns it further.
    CyclePosition advance(std::uint64_t key, double rate_hz, double seconds, const PhaseTable* table = nullptr);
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
/// For a driver whose `curve`, or else whose `keys`, are colours. Its `scale` multiplies the light.
[[nodiscard]] Color color_of(const Driver& driver, const Signals& signals, Integrators& integrators);
/// What a PhaseTable counts on: the value with every knob at its default and no control touched.
[[nodiscard]] double foreseen_value(const Driver& driver, const Transport& transport, const Audio& audio);

}  // namespace limn::scene
