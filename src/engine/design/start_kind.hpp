#pragma once

#include <cstdint>

namespace limn::engine {

enum class StartKind : std::uint8_t {
    cold,
    restart,      // After the engine died.
    fall_back,    // After it died again and again.
    last_resort,  // After that did not help: a knob may be the cause.
};

}  // namespace limn::engine
