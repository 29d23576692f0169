#pragma once

#include <set>

#include "input/midi_watch.hpp"

namespace limn::input {

/// Gives the names of the inputs that are to stay closed. It is called at each census, so the answer may change.
using IgnoredMidiInputs = std::function<std::set<std::string>()>;

/// This machine's MIDI inputs, through PortMidi. One at a time in a process.
[[nodiscard]] std::shared_ptr<MidiPorts> system_midi(IgnoredMidiInputs ignored);
/// Opens none of them. It is not for a process that has the above.
[[nodiscard]] Result<std::vector<std::string>> system_midi_names();

}  // namespace limn::input
