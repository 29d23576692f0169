#include "base/controls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.hpp"

namespace limn {

bool Control::covers(const Control& heard) const {
    return kind == heard.kind && address == heard.address && (number == any || number == heard.number) &&
           (channel == any || channel == heard.channel);
}

std::string Control::label() const {
    if (kind == Kind::osc) return address;
    if (kind == Kind::dmx) return fmt::format("{}, universe {}", number, channel);
    const std::string which = number == any ? "any" : std::to_string(number);
    return channel == any ? which : fmt::format("{}, channel {}", which, channel);
}

double Control::value_in(const DmxLevels& universe) const {
    const int coarse = universe[number - 1];
    return is_fine ? ((coarse * 256) + universe[number]) / 65535.0 : coarse / 255.0;
}

bool ControlStates::is_in_run(const Control& pattern, const Control& heard) {
    return pattern.kind == heard.kind && pattern.address == heard.address &&
           (pattern.number == Control::any || pattern.number == heard.number);
}

bool ControlStates::receive(const ControlEvent& cue, Instant now) {
    constexpr int all_sound_off = 120;
    constexpr int all_notes_off = 123;
    const Control& control = cue.control;
    const bool is_cc = control.kind == Control::Kind::cc;
    if (is_cc && (control.number == all_sound_off || control.number == all_notes_off))
        release_notes(control.channel, now);
    if (control.kind == Control::Kind::osc && !states_.contains(control)) make_room_for_address();

    State& state = states_[control];
    const double value = cue.value();
    const double before = state.values.empty() ? 0 : state.values.front().value_or(0);
    // Some buttons send only their "on".
    const bool is_press = is_cc ? value >= 0.5 && (before < 0.5 || before == value) : value != 0;
    state.heard = now;
    state.values = cue.values;
    if (is_press) {
        state.pressed = now;
        state.pressed_with = value;
        state.released.reset();
    } else if (value == 0 && !state.released) {
        state.released = now;
    }
    return is_press;
}

void ControlStates::receive(const DmxChange& change) {
    DmxLevels& levels = universes_[change.universe];
    for (std::size_t index = 0; index < levels.size(); ++index) {
        if (change.changed[index]) levels[index] = change.levels[index];
    }
}

void ControlStates::release_notes(int channel, Instant now) {
    const Control notes{.channel = channel};
    for (auto& [control, state] : states_) {
        if (notes.covers(control) && !state.released) state.released = now;
    }
}

void ControlStates::make_room_for_address() {
    const auto first = states_.lower_bound({.kind = Control::Kind::osc});
    if (std::distance(first, states_.end()) < static_cast<std::ptrdiff_t>(limits::osc_addresses)) return;
    states_.erase(
        std::ranges::min_element(first, states_.end(), {}, [](const auto& entry) { return entry.second.heard; }));
}

}  // namespace limn
