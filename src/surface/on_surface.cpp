#include "surface/on_surface.hpp"

#include <cmath>

#include "base/color.hpp"

namespace limn::surface {
namespace {

/// Fine enough that each of the darkest sRGB bytes has several entries.
constexpr int encoding_steps = 16383;

const std::vector<std::uint8_t>& bytes_of_linear() {
    static const std::vector<std::uint8_t> table = [] {
        std::vector<std::uint8_t> bytes(encoding_steps + 1);
        for (int step = 0; step <= encoding_steps; ++step)
            bytes[step] = std::lround(255 * linear_to_srgb(static_cast<float>(step) / encoding_steps));
        return bytes;
    }();
    return table;
}

}  // namespace

Image on_surface(const Pack& pack, Image light, double ambient) {
    const auto albedo = pack.photo ? pack.photo->albedo(light.size) : nullptr;
    if (!albedo) return light;
    const std::array<float, 256>& linear = linear_of_bytes();
    const std::vector<std::uint8_t>& encoded = bytes_of_linear();
    for (std::size_t at = 0; at < light.bytes.size(); ++at) {
        const float seen = linear[albedo->bytes[at]] * (linear[light.bytes[at]] + static_cast<float>(ambient));
        light.bytes[at] = encoded[static_cast<std::size_t>(std::min(seen, 1.0F) * encoding_steps)];
    }
    return light;
}

}  // namespace limn::surface
