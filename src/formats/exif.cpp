#include "formats/exif.hpp"

#include <algorithm>

#include "base/bytes.hpp"

namespace limn {
namespace {

int orientation_in(std::string_view tiff) {
    constexpr std::size_t orientation_tag = 0x112;
    constexpr std::size_t entry_bytes = 12;
    const auto number = [&](std::size_t at, std::size_t length) {
        return number_at(tiff, at, length, tiff.starts_with("MM"));
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t index = 0; index < number(directory, 2); ++index) {
        const std::size_t entry = directory + 2 + (index * entry_bytes);
        const std::size_t value = number(entry + 8, 2);
        if (number(entry, 2) == orientation_tag && value >= 1 && value <= 8) return static_cast<int>(value);
    }
    return 1;
}

}  // namespace

int exif_orientation(std::string_view exif) {
    constexpr std::string_view signature("Exif\0\0", 6);
    return orientation_in(exif.starts_with(signature) ? exif.substr(signature.size()) : exif);
}

Image upright(Image stored, int orientation) {
    if (orientation == 1) return stored;
    const auto [mirrors_x, mirrors_y, swaps_axes] = Turn(orientation);
    const auto [width, height] = stored.size;
    Image shown = Image::blank(swaps_axes ? Size{height, width} : stored.size, stored.channels);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            std::copy_n(stored.at(mirrors_x ? width - 1 - x : x, mirrors_y ? height - 1 - y : y), stored.channels,
                        swaps_axes ? shown.at(y, x) : shown.at(x, y));
        }
    }
    return shown;
}

}  // namespace limn
