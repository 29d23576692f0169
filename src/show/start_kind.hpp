#pragma once

#include <cstdint>

namespace limn::show {

/// Why an engine is starting. The later kinds say more against the look that was playing.
enum class StartKind : std::uint8_t {
    cold,
    after_kill,   // The last engine was killed, or hung in work that is not drawing.
    after_crash,  // It crashed, lost its GPU or stopped making frames.
    fall_back,    // It has crashed again and again.
    last_resort,  // Falling back did not help, so a knob may be the cause.
};

}  // namespace limn::show
