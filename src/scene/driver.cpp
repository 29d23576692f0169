#include "scene/driver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <span>
#include <utility>

#include "base/hash.hpp"

namespace limn::scene {
namespace {

double decayed(double seconds, double decay_s) {
    return std::exp(-seconds / std::max(decay_s, 0.001));
}

double random_target(std::int64_t seed, std::int64_t count) {
    return static_cast<double>(splitmix64(splitmix64(seed) ^ count) >> 11) * 0x1p-53;
}

double shaped(const Driver& driver, CyclePosition position) {
    const double x = position.phase;
    switch (driver.shape) {
        case Shape::saw: break;
        case Shape::ramp_down: return 1 - x;
        case Shape::pingpong: return 1 - std::abs((2 * x) - 1);
        case Shape::sine: return 0.5 - (0.5 * std::cos(2 * std::numbers::pi * x));
        case Shape::square: return x < 0.5 ? 1 : 0;
        case Shape::random:
            return std::lerp(random_target(driver.seed, position.count), random_target(driver.seed, position.count + 1),
                             x * x * (3 - (2 * x)));
    }
    return x;
}

double ramp(double since_hit_s, double ramp_s) {
    return std::min(since_hit_s / ramp_s, 1.0);
}

double seconds_since(const std::optional<Instant>& moment, Instant now) {
    return moment ? std::max(in_seconds(now - *moment), 0.0) : Audio::never;
}

/// Of several notes that a driver covers, the loudest counts, or for a ramp the latest.
double struck(const Driver& driver, const Signals& signals) {
    double since_hit_s = Audio::never;
    double level = 0;
    const auto add = [&](const ControlStates::State& state) {
        if (!state.pressed) return;
        const double since_press = seconds_since(state.pressed, signals.now);
        const double since_release = state.released ? seconds_since(state.released, signals.now) : 0;
        since_hit_s = std::min(since_hit_s, since_press);
        level = std::max(level, state.pressed_with * driver.envelope.level(since_press - since_release, since_release));
    };
    if (signals.cues != nullptr) signals.cues->each(driver.control, add);
    if (driver.ramp_s) return ramp(since_hit_s, *driver.ramp_s);
    return driver.source == Source::note ? level : decayed(since_hit_s, driver.amount);
}

double last_value(const Driver& driver, const Signals& signals) {
    std::pair latest{Instant::min(), driver.amount};
    const auto add = [&](const ControlStates::State& state) {
        const auto value = driver.argument < state.values.size() ? state.values[driver.argument] : std::nullopt;
        if (value && state.heard >= latest.first) latest = {state.heard, *value};
    };
    if (signals.cues != nullptr) signals.cues->each(driver.control, add);
    return latest.second;
}

double dmx_value(const Driver& driver, const Signals& signals) {
    if (signals.cues == nullptr) return driver.amount;
    const auto heard = signals.cues->universes().find(driver.control.channel);
    return heard == signals.cues->universes().end() ? driver.amount : driver.control.value_in(heard->second);
}

double onset(const Driver& driver, const Signals& signals) {
    if (!driver.ramp_s) return signals.envelope(driver.band, driver.amount);
    const bool is_deaf = signals.knobs.masters.audio_listen == 0;
    return is_deaf ? 1 : ramp(signals.audio.seconds_since_onset[driver.band], *driver.ramp_s);
}

/// With no integrators, each `clock.integrate` within it is where its table puts it.
double driven_value(const Driver& driver, const Signals& signals, Integrators* integrators);

/// The rate that the driver's table already counts at this moment.
double tabulated_rate(const Driver& driver, const Signals& signals) {
    const PhaseTable& table = *driver.phases;
    Transport transport = table.beginning;
    transport.seconds = signals.transport.seconds;
    if ((transport.seconds * table.steps_a_second) + 1 >= static_cast<double>(table.turns.size()))
        return table.last_rate_hz;
    return foreseen_value(*driver.rate, transport, table.hears_sound ? signals.audio : Audio{});
}

CyclePosition integrated(const Driver& driver, const Signals& signals, Integrators* integrators) {
    const PhaseTable& table = *driver.phases;
    const double seconds = signals.transport.seconds;
    if (integrators == nullptr && !table.turns.empty()) return CyclePosition::at(table.turns_at(seconds));
    const double rate_hz = driven_value(*driver.rate, signals, integrators);
    if (integrators == nullptr) return CyclePosition::at(rate_hz * seconds);
    return integrators->advance(driver.phase_key + table.rate_hash, rate_hz - tabulated_rate(driver, signals), seconds,
                                &table);
}

double raw_value(const Driver& driver, const Signals& signals, Integrators* integrators) {
    switch (driver.source) {
        case Source::constant: break;
        case Source::bars:
        case Source::beats:
        case Source::phase: return shaped(driver, CyclePosition::at(driver.cycles(signals.transport)));
        case Source::time: return signals.transport.seconds;
        case Source::integrate: return shaped(driver, integrated(driver, signals, integrators));
        case Source::keys: return driver.keys->value_at(driver.key_position(signals.transport));
        case Source::band: return signals.level(driver.band);
        case Source::onset: return onset(driver, signals);
        case Source::note:
        case Source::osc_trigger: return struck(driver, signals);
        case Source::cc:
        case Source::osc_value: return last_value(driver, signals);
        case Source::dmx: return dmx_value(driver, signals);
        case Source::slider: return value_or(signals.knobs.sliders, driver.slider, driver.amount);
    }
    return driver.amount;
}

double in_range(const Driver& driver, double raw) {
    if (!driver.range) return raw;
    const auto [from, to] = *driver.range;
    return from + ((to - from) * raw);
}

/// Scales may nest, so each product is kept finite.
double product(double value, double scale) {
    constexpr double largest = std::numeric_limits<float>::max();
    return std::clamp(value * scale, -largest, largest);
}

double clamped(const Driver& driver, double value) {
    return driver.clamp ? std::clamp(value, driver.clamp->front(), driver.clamp->back()) : value;
}

double driven_value(const Driver& driver, const Signals& signals, Integrators* integrators) {
    const double raw = raw_value(driver, signals, integrators);
    const double value = in_range(driver, driver.curve ? driver.curve->value_at(raw) : raw);
    return clamped(driver, driver.scale ? product(value, driven_value(*driver.scale, signals, integrators)) : value);
}

}  // namespace

double Envelope::level(double held_s, double since_release_s) const {
    const double held = held_s < attack ? held_s / attack : std::lerp(sustain, 1.0, decayed(held_s - attack, decay));
    return held * decayed(since_release_s, release);
}

bool Driver::is_cyclic() const {
    return source == Source::bars || source == Source::beats || source == Source::phase || source == Source::integrate;
}

double Driver::cycles(const Transport& transport) const {
    if (source == Source::phase) return transport.seconds * std::max(amount, 1e-6);
    return (source == Source::bars ? transport.bars() : transport.beats()) / std::max(amount, 0.001);
}

std::array<double, 2> Driver::extent() const {
    constexpr double an_hour = 3600;
    std::array<double, 2> raw{0, source == Source::time ? an_hour : 1};
    if (source == Source::constant || (source == Source::slider && !range)) raw = {amount, amount};
    if (keys) raw = keys->extent();
    if (curve) raw = curve->extent();
    const auto [first, second] = std::pair(in_range(*this, raw[0]), in_range(*this, raw[1]));
    const auto [low, high] = scale ? scale->extent() : std::array<double, 2>{1, 1};
    const auto [min, max] =
        std::minmax({product(first, low), product(first, high), product(second, low), product(second, high)});
    return {clamped(*this, min), clamped(*this, max)};
}

std::string Driver::label() const {
    const std::string_view name = source_names[std::to_underlying(source)];
    std::string argument = fmt::format("{}", static_cast<float>(amount));
    if (source == Source::band || source == Source::onset) argument = band_names[band];
    if (source == Source::slider) argument = slider;
    if (source >= Source::note) argument = control.label();
    if (source == Source::integrate) argument = rate->label();
    if (source == Source::keys) argument = fmt::format("{}", keys->size());
    std::string text = source == Source::time ? std::string(name) : fmt::format("{}({})", name, argument);
    if (shape != Shape::saw) text += fmt::format(" {}", shape_names[std::to_underlying(shape)]);
    return scale ? fmt::format("{} × {}", text, scale->label()) : text;
}

double PhaseTable::turns_at(double seconds) const {
    if (turns.empty()) return 0;
    const double step = std::max(seconds, 0.0) * steps_a_second;
    const auto last = static_cast<double>(turns.size() - 1);
    if (step >= last) return turns.back() + (last_rate_hz * (step - last) / steps_a_second);
    const auto before = static_cast<std::size_t>(step);
    return std::lerp(turns[before], turns[before + 1], fract(step));
}

CyclePosition CyclePosition::at(double cycles) {
    constexpr double countable = 0x1p52;
    const double bounded = std::clamp(cycles, -countable, countable);
    return {.count = static_cast<std::int64_t>(std::floor(bounded)), .phase = fract(bounded)};
}

CyclePosition Integrators::advance(std::uint64_t key, double rate_hz, double seconds, const PhaseTable* table) {
    State& state = states_.try_emplace(key, State{.rate_hz = rate_hz}).first->second;
    double turned = std::midpoint(state.rate_hz, rate_hz) * (seconds - state.seconds);
    if (table != nullptr) turned += table->turns_at(seconds) - table->turns_at(state.seconds);
    const CyclePosition step = CyclePosition::at(state.position.phase + turned);
    constexpr std::int64_t count_wraps_at = std::int64_t{1} << 60;
    state = {.position = {.count = (state.position.count + step.count) % count_wraps_at, .phase = step.phase},
             .rate_hz = rate_hz,
             .seconds = seconds};
    return state.position;
}

void Integrators::keep_current(double seconds) {
    std::erase_if(states_, [&](const auto& entry) { return entry.second.seconds != seconds; });
}

double Signals::level(std::size_t band) const {
    return audio.levels[band] * knobs.masters.audio_listen;
}

double Signals::envelope(std::size_t band, double decay_s) const {
    return decayed(audio.seconds_since_onset[band], decay_s) * knobs.masters.audio_listen;
}

double value_of(const Driver& driver, const Signals& signals, Integrators& integrators) {
    return driven_value(driver, signals, &integrators);
}

Color color_of(const Driver& driver, const Signals& signals, Integrators& integrators) {
    Color color = driver.curve ? driver.curve->color_at(raw_value(driver, signals, &integrators))
                               : driver.keys->color_at(driver.key_position(signals.transport));
    const double scale = driver.scale ? value_of(*driver.scale, signals, integrators) : 1;
    for (float& channel : std::span(color).first(3)) channel = static_cast<float>(product(channel, scale));
    return color;
}

double foreseen_value(const Driver& driver, const Transport& transport, const Audio& audio) {
    static const Knobs defaults;
    return driven_value(driver, {transport, audio, defaults}, nullptr);
}

}  // namespace limn::scene
