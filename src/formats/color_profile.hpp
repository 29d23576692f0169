#pragma once

#include <string_view>

#include "formats/image.hpp"

namespace limn {

/// Converts the colours from an ICC profile's, and clips what sRGB cannot show. A profile that is damaged, or is for
/// other channels than the image has, leaves it as it is, as viewers do.
void convert_to_srgb(Image& image, std::string_view profile);
/// Whether convert_to_srgb() would do more than round.
[[nodiscard]] bool differs_from_srgb(std::string_view profile);

/// RGB from four inks, where 0 is none. Without a CMYK profile, each ink takes away its share of the light.
[[nodiscard]] Image cmyk_to_srgb(const Image& cmyk, std::string_view profile);
/// RGB from CIELAB with a white of D50. L runs to 255, and a and b are 128 at grey.
[[nodiscard]] Image lab_to_srgb(Image lab);

}  // namespace limn
