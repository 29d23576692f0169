#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/image.hpp"

/// Small captions on RGB pictures, with no font file. What is not ASCII shows as '?'.
namespace limn {

using Ink = std::array<std::uint8_t, 3>;

[[nodiscard]] Size caption_size(std::string_view text, int scale);
/// On a dark plate whose top left is at (x, y). What is off the picture is left out.
void draw_caption(Image& picture, int x, int y, std::string_view text, int scale, Ink ink = {255, 255, 255});

}  // namespace limn
