#pragma once

#include <harfbuzz/hb.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/error.hpp"

/// Splits text into the pieces that HarfBuzz shapes. Only this folder includes it.
namespace limn::text {

/// Unicode code points, in the order in which they are read.
using Line = std::vector<std::uint32_t>;

/// Splits at every kind of line break. A tab becomes four spaces, and spaces at a line's end are dropped, as are other
/// control characters. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::vector<Line> decode_lines(std::string_view utf8);

/// A part of a line that has one direction and one script. `end` is exclusive.
struct Run {
    int start = 0;
    int end = 0;
    hb_script_t script = HB_SCRIPT_COMMON;
    bool is_right_to_left = false;
};

/// A line's runs from left to right, by the Unicode bidirectional algorithm. Its first letter sets its direction.
[[nodiscard]] Result<std::vector<Run>> visual_runs(const Line& line);

}  // namespace limn::text
