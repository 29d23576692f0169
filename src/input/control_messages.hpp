#pragma once

#include <optional>
#include <vector>

#include "base/controls.hpp"
#include "input/osc.hpp"

namespace limn::input {

/// Nothing for what is no note, controller or program change. A note's end, however it is sent, has the value 0.
[[nodiscard]] std::optional<ControlEvent> event_from_midi(std::uint8_t status, std::uint8_t first, std::uint8_t second);

/// The MIDI that a message carries, or else the message itself. True and false are 1 and 0.
[[nodiscard]] std::vector<ControlEvent> events_from_osc(const OscMessage& message);

}  // namespace limn::input
