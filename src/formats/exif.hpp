#pragma once

#include <string_view>

#include "formats/image.hpp"

namespace limn {

/// The orientation tag of EXIF data, 1 to 8. With none, 1, which is upright.
[[nodiscard]] int exif_orientation(std::string_view exif);

/// What an orientation does to the stored picture: it is mirrored first, and then its axes are swapped.
struct Turn {
    explicit Turn(int orientation)
        : mirrors_x(orientation == 2 || orientation == 3 || orientation >= 7),
          mirrors_y(orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7),
          swaps_axes(orientation >= 5) {}

    bool mirrors_x;
    bool mirrors_y;
    bool swaps_axes;
};

/// The picture as a viewer shows it.
[[nodiscard]] Image upright(Image stored, int orientation);

}  // namespace limn
