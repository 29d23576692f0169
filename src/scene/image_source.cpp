#include "scene/image_source.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"

namespace limn::scene {

std::optional<ImageSource> read_image_source(const json::Node& node) {
    if (!node.is_set()) return std::nullopt;
    if (node.is_object() && node["clip"].is_set() && node["generator"].is_missing()) {
        node["clip"].warning("clips cannot be played; this image is left empty");
        return std::nullopt;
    }
    if (!node.is_object() || !node["generator"].is_set()) {
        node.expected(R"(an image, such as {"generator": "terrain"}, or null)");
        return std::nullopt;
    }
    constexpr Names<6> keys{"generator", "preset", "speed", "crtIntensity", "seed", "placement"};
    for (const auto& [key, value] : node.members()) {
        if (!std::ranges::contains(keys, key)) value.unknown("key", key, keys);
    }
    ImageSource source{.generator = retro::read_settings(node, "generator")};
    if (const json::Node placement = node["placement"]; placement.is_set()) {
        source.placement = placement.choice<ImageSource::Placement>("placement", Names<2>{"region", "canvas"})
                               .value_or(source.placement);
    }
    return source;
}

Size picture_size(ImageSource::Placement placement, const surface::Pack& pack,
                  std::span<const surface::Slice> members) {
    if (placement == ImageSource::Placement::canvas) return pack.size;
    double width = 1;
    double height = 1;
    for (const surface::Slice slice : members) {
        const auto [min, max] = pack.layers[slice].image_target(pack.size);
        width = std::max(width, (max.u - min.u) * pack.size.width);
        height = std::max(height, (max.v - min.v) * pack.size.height);
    }
    // A box may overhang the canvas by any amount, and most of it is then never seen.
    const double longest = std::min(2 * std::max(pack.size.width, pack.size.height), limits::side_px);
    const double scale = std::min(longest / std::max(width, height), 1.0);
    const auto side = [&](double pixels) { return std::max(static_cast<int>(std::lround(pixels * scale)), 1); };
    return {side(width), side(height)};
}

}  // namespace limn::scene
