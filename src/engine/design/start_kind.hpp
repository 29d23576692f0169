#pragma once

#include <cstdint>

namespace limn::engine {

enum class StartKind : std::uint8_t {
    cold,
    restart,    // After the engine died.
    fall_back,  // After it died again and again.
};

}  // namespace limn::engine
