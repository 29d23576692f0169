#pragma once

#include <string_view>

#include "formats/image.hpp"

namespace limn {

/// Converts the colours from an ICC profile's, and clips what sRGB cannot show. A profile that is damaged, or is for
/// other channels than the image has, leaves it as it is, as viewers do.
void convert_to_srgb(Image& image, std::string_view profile);

}  // namespace limn
