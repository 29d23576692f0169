#pragma once

#include <cstdint>

#include "base/color.hpp"
#include "base/text.hpp"

/// What the two versions of scenes and descriptors make of colour.
namespace limn::scene {

/// Hex colours are linear light in version 1, which is WZRD's format, and sRGB in version 2. Lists are always linear.
enum class Version : std::uint8_t { v1 = 1, v2 = 2 };

/// What becomes of light above 1.
enum class Highlights : std::uint8_t {
    clip,      // Each channel stops at 1, which can change the hue. The default in version 1.
    roll_off,  // It keeps its hue, and gets paler. The default in version 2.
};
inline constexpr Names<2> highlights_names{"clip", "roll_off"};

/// Linear light as sRGB, with its highlights rolled off. `rolled_off` in output_light.wgsl does the same.
[[nodiscard]] Color rolled_off_srgb(Color light);

}  // namespace limn::scene
