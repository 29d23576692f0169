#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "base/dmx_levels.hpp"
#include "base/text.hpp"

namespace limn {

/// Something that a performer presses or turns: a MIDI note, controller or program change, a DMX channel, or an OSC
/// address.
struct Control {
    /// `osc` is last, so that addresses sort after all else.
    enum class Kind : std::uint8_t { note, cc, program, dmx, osc };
    /// Each kind's key in files and in the protocol.
    static constexpr Names<5> kind_names{"note", "cc", "program", "dmx", "osc"};
    static constexpr int any = -1;

    /// Whether `heard` is this one, or one of those that its `any` stands for.
    [[nodiscard]] bool covers(const Control& heard) const;
    /// For people: "60, channel 2", "7, universe 10", or the address.
    [[nodiscard]] std::string label() const;
    /// A DMX channel's value, from 0 to 1.
    [[nodiscard]] double value_in(const DmxLevels& universe) const;
    auto operator<=>(const Control&) const = default;

    Kind kind = Kind::note;
    std::string address;
    /// For DMX, its channel, from 1.
    int number = any;
    /// MIDI's channel, from 1, or DMX's universe.
    int channel = any;
    /// For DMX: whether the next channel holds the low byte of a 16-bit value.
    bool is_fine = false;
    /// For a DMX cue: the lowest and the highest level, of 255, at which it applies.
    std::optional<std::array<int, 2>> levels;
};

/// One message from a control.
struct ControlEvent {
    /// Its first argument. A message with none counts as a button's 1.
    [[nodiscard]] double value() const { return values.empty() ? 1 : values.front().value_or(1); }

    Control control;
    /// MIDI has one, from 0 to 1, which is 1 for a program change.
    /// An OSC argument that is no number keeps its place, empty.
    std::vector<std::optional<double>> values;
};

/// What each control last did.
class ControlStates {
public:
    struct State {
        Instant heard{};
        std::vector<std::optional<double>> values;
        std::optional<Instant> pressed;
        /// Since it was last pressed.
        std::optional<Instant> released;
        double pressed_with = 0;
    };

    /// True if it is a press: a note that begins, a message that is not 0, or a controller that passes half way.
    bool receive(const ControlEvent& cue, Instant now);
    /// So that no note hangs when its device has gone.
    void release_notes(int channel, Instant now);

    /// DMX is kept as whole universes, so that a desk's hundreds of channels stay cheap to copy.
    void receive(const DmxChange& change);
    [[nodiscard]] const std::map<int, DmxLevels>& universes() const { return universes_; }

    /// Calls `visit` with the state of each control that `pattern` covers.
    void each(const Control& pattern, const auto& visit) const {
        for (auto at = states_.lower_bound(pattern); at != states_.end() && is_in_run(pattern, at->first); ++at) {
            if (pattern.covers(at->first)) visit(at->second);
        }
    }

    [[nodiscard]] const std::map<Control, State>& all() const { return states_; }
    /// Puts back a state that an earlier engine saved.
    void restore(const Control& control, State state) { states_[control] = std::move(state); }
    void restore(int universe, const DmxLevels& levels) { universes_[universe] = levels; }

private:
    [[nodiscard]] static bool is_in_run(const Control& pattern, const Control& heard);
    void make_room_for_address();

    std::map<Control, State> states_;
    std::map<int, DmxLevels> universes_;
};

}  // namespace limn
