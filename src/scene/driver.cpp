#include "scene/driver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "base/hash.hpp"

namespace limn::scene {
namespace {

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

double raw_value(const Driver& driver, const Signals& signals, Integrators& integrators) {
    switch (driver.source) {
        case Source::constant: break;
        case Source::bars:
        case Source::beats:
        case Source::phase: return shaped(driver, CyclePosition::at(driver.cycles(signals.transport)));
        case Source::time: return signals.transport.seconds;
        case Source::integrate: {
            const double rate_hz = value_of(*driver.rate, signals, integrators);
            return shaped(driver, integrators.advance(driver.phase_key, rate_hz, signals.transport.seconds));
        }
        case Source::band: return signals.level(driver.band);
        case Source::onset: return signals.envelope(driver.band, driver.amount);
        case Source::slider: return value_or(signals.knobs.sliders, driver.slider, driver.amount);
    }
    return driver.amount;
}

double in_range(const Driver& driver, double raw) {
    if (!driver.range) return raw;
    const auto [from, to] = *driver.range;
    return from + ((to - from) * raw);
}

}  // namespace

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
    const double first = in_range(*this, raw[0]);
    const double second = in_range(*this, raw[1]);
    return {std::min(first, second), std::max(first, second)};
}

std::string Driver::label() const {
    const std::string_view name = source_names[std::to_underlying(source)];
    if (source == Source::time) return std::string(name);
    std::string argument = fmt::format("{}", static_cast<float>(amount));
    if (source == Source::band || source == Source::onset) argument = band_names[band];
    if (source == Source::slider) argument = slider;
    if (source == Source::integrate) argument = rate->label();
    const std::string call = fmt::format("{}({})", name, argument);
    return shape == Shape::saw ? call : fmt::format("{} {}", call, shape_names[std::to_underlying(shape)]);
}

CyclePosition CyclePosition::at(double cycles) {
    constexpr double countable = 0x1p52;
    const double bounded = std::clamp(cycles, -countable, countable);
    return {.count = static_cast<std::int64_t>(std::floor(bounded)), .phase = fract(bounded)};
}

CyclePosition Integrators::advance(std::uint64_t key, double rate_hz, double seconds) {
    State& state = states_.try_emplace(key, State{.rate_hz = rate_hz}).first->second;
    const double turned = std::midpoint(state.rate_hz, rate_hz) * (seconds - state.seconds);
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
    return std::exp(-audio.seconds_since_onset[band] / std::max(decay_s, 0.001)) * knobs.masters.audio_listen;
}

double value_of(const Driver& driver, const Signals& signals, Integrators& integrators) {
    return in_range(driver, raw_value(driver, signals, integrators));
}

}  // namespace limn::scene
