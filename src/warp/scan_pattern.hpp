#pragma once

#include <bit>
#include <cstdint>

#include "base/text.hpp"

namespace limn::warp {

/// What a camera reads the projector's pixels by. It fills the output pixel for pixel, with no warp, flip or master.
struct ScanPattern {
    enum class Kind : std::uint8_t { none, black, white, columns, rows };
    static constexpr Names<5> kind_names{"none", "black", "white", "columns", "rows"};

    Kind kind = Kind::none;
    /// A column or row is lit if this bit is set in the Gray code of its number plus code_offset().
    int bit = 0;
    bool is_inverted = false;
    /// What a lit pixel is sent.
    std::uint8_t level = 255;
};

[[nodiscard]] constexpr int code_bits(int side) {
    return std::bit_width(static_cast<unsigned>(side - 1));
}

/// Centres the code, so that each pattern lights about half the frame.
[[nodiscard]] constexpr int code_offset(int side) {
    return ((1 << code_bits(side)) - side) / 2;
}

}  // namespace limn::warp
