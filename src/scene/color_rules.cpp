#include "scene/color_rules.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace limn::scene {

Color rolled_off_srgb(Color light) {
    const float peak = std::max({light[0], light[1], light[2], 1.0F});
    for (float& channel : std::span(light).first(3))
        channel = 1 - ((1 - linear_to_srgb(channel / peak)) / std::sqrt(peak));
    return light;
}

}  // namespace limn::scene
