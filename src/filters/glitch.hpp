#pragma once

#include <cstdint>
#include <optional>

namespace limn::filters {

/// A short fault in the signal.
struct Glitch {
    enum class Kind : std::uint8_t { tear, flicker, chroma_spike, scan_pulse };

    Kind kind = Kind::tear;
    double start_s = 0;
    double length_s = 0;
    /// A tear's shift in uv, a flicker's brightness, a spike's chroma, or a pulse's factor on the scanlines.
    double amount = 0;
    /// The rows that a tear shifts, in uv.
    double top = 0;
    double bottom = 0;
    /// Evenly spread from 0 to 1, for playing only a share of the glitches.
    double rank = 0;
};

/// The glitch that shows at a moment, if any. Each begins from 1 to 1.6 times (3.5 - 3 intensity) seconds after the
/// last, which has ended by then. At an intensity of 0 there are none. It takes no longer on day 30 than on day 1.
[[nodiscard]] std::optional<Glitch> glitch_at(double seconds, double intensity, std::uint32_t seed);

}  // namespace limn::filters
