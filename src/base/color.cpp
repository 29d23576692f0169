#include "base/color.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace limn {

std::optional<Color> parse_hex_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 3 && text.size() != 4 && text.size() != 6 && text.size() != 8) return std::nullopt;
    const std::size_t digits = text.size() <= 4 ? 1 : 2;
    Color color{0, 0, 0, 1};
    for (std::size_t channel = 0; channel * digits < text.size(); ++channel) {
        const char* first = &text[channel * digits];
        unsigned value = 0;
        if (std::from_chars(first, first + digits, value, 16).ptr != first + digits) return std::nullopt;
        color[channel] = static_cast<float>(digits == 1 ? value * 0x11 : value) / 255.0F;
    }
    return color;
}

float srgb_to_linear(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float linear_to_srgb(float light) {
    return light <= 0.0031308F ? 12.92F * std::max(light, 0.0F)
                               : (1.055F * std::pow(std::min(light, 1.0F), 1 / 2.4F)) - 0.055F;
}

}  // namespace limn
