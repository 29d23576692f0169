#pragma once

#include "input/midi_watch.hpp"

namespace limn::input {

/// This machine's MIDI inputs, through PortMidi. One at a time in a process.
[[nodiscard]] std::shared_ptr<MidiPorts> system_midi();

}  // namespace limn::input
