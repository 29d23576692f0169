#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace limn {

/// Red, green, blue and straight alpha.
using Color = std::array<float, 4>;

/// rgb, rgba, rrggbb or rrggbbaa, with or without '#'. Each channel is byte / 255, with no sRGB decoding.
[[nodiscard]] std::optional<Color> parse_hex_color(std::string_view text);

[[nodiscard]] float srgb_to_linear(float encoded);
/// Clamps to 0..1 first.
[[nodiscard]] float linear_to_srgb(float light);

}  // namespace limn
