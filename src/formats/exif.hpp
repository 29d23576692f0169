#pragma once

#include <string_view>

#include "formats/image.hpp"

namespace limn {

/// A JPEG file's orientation tag, 1 to 8. With none, 1, which is upright.
[[nodiscard]] int exif_orientation(std::string_view jpeg);

/// The picture as a viewer shows it.
[[nodiscard]] Image upright(Image stored, int orientation);

}  // namespace limn
