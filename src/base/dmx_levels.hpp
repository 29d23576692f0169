#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>

namespace limn {

inline constexpr int dmx_channels = 512;

/// The levels of one DMX universe. Channel 1 is at index 0.
using DmxLevels = std::array<std::uint8_t, dmx_channels>;

/// What a lighting desk has changed in one universe.
struct DmxChange {
    int universe = 0;
    DmxLevels levels{};
    /// Only these levels count. Channel 1 is bit 0.
    std::bitset<dmx_channels> changed;
    /// Whether the universe had not been heard before, so that nobody has moved its levels: they merely stand there.
    bool is_first = false;
};

}  // namespace limn
