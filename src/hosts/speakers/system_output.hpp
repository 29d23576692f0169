#pragma once

#include "sound/output.hpp"

namespace limn::hosts {

/// Connects to this machine's sound: PulseAudio or PipeWire on Linux, and SDL elsewhere or if SDL_AUDIO_DRIVER is set.
[[nodiscard]] Result<std::unique_ptr<sound::Output>> connect_to_speakers();
[[nodiscard]] Result<std::vector<sound::Device>> list_speakers();

}  // namespace limn::hosts
