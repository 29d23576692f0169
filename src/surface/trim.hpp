#pragma once

#include <array>

#include "surface/mask.hpp"

namespace limn::surface {

/// How far each corner of a rectangle can move in along its top or bottom, in pixels, and leave every lit pixel's
/// centre inside: top left, top right, bottom left, bottom right. Outlines mostly slant, so this about halves the dark
/// that is drawn.
[[nodiscard]] std::array<int, 4> corner_insets(const Mask& mask, const Rect& rect);

}  // namespace limn::surface
