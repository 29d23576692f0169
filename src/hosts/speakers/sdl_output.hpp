#pragma once

#include "sound/output.hpp"

namespace limn::hosts {

/// SDL knows only its own buffers, so the operator's offset has to cover the rest of a device's latency.
[[nodiscard]] Result<std::unique_ptr<sound::Output>> connect_to_sdl();

}  // namespace limn::hosts
