#pragma once

#include "sound/output.hpp"

namespace limn::hosts {

/// PulseAudio, or PipeWire's stand-in for it, which say when each frame is heard. It never starts a server.
[[nodiscard]] Result<std::unique_ptr<sound::Output>> connect_to_pulse();

}  // namespace limn::hosts
