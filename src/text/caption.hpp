#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/image.hpp"
#include "text/layout.hpp"

/// One line of the bundled font on an RGB picture. A character that it lacks shows as an empty box, a line break as a
/// space, and a text past max_characters is cut. What is off the picture is left out.
namespace limn::text {

using Ink = std::array<std::uint8_t, 3>;

/// The line is as high as `box`, or is shrunk to fit its width.
void draw_line(Image& picture, const Rect& box, std::string_view utf8, Ink ink, Align align = Align::left);

/// The size of draw_caption()'s plate.
[[nodiscard]] Size caption_size(std::string_view utf8, int em_px);
/// On a dark plate whose top left is at (x, y).
void draw_caption(Image& picture, int x, int y, std::string_view utf8, int em_px, Ink ink = {255, 255, 255});

}  // namespace limn::text
