#include "scene/image_source.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace limn::scene {

std::optional<ImageInput> read_image_input(const json::Node& node, std::span<const ImageKind> kinds,
                                           const ImageContext& context) {
    if (!node.is_set()) return std::nullopt;
    // If an object has the keys of several kinds, the last kind reads it and refuses the other keys.
    for (const ImageKind& kind : std::views::reverse(kinds)) {
        if (node[kind.key].is_set()) return kind.read(node, context);
    }
    node.expected(fmt::format("{} or null", fmt::join(std::views::transform(kinds, &ImageKind::example), ", ")));
    return std::nullopt;
}

void refuse_other_keys(const json::Node& node, std::initializer_list<std::string_view> keys) {
    for (const auto& [key, value] : node.members()) {
        if (!std::ranges::contains(keys, key)) value.unknown("key", key, keys);
    }
}

Path read_media_path(const json::Node& path, const ImageContext& context) {
    const std::string typed = path.string();
    if (path.is_string() && (typed.empty() || typed.contains('\0'))) path.expected("a file's path");
    const Path whole = (context.folder / replaced(typed, "\\", "/")).lexically_normal();
    // A folder may be typed with a slash at its end.
    return whole.has_filename() ? whole : whole.parent_path();
}

ImageInput::Placement read_image_placement(const json::Node& placement, ImageInput::Placement fallback) {
    if (!placement.is_set()) return fallback;
    return placement.choice<ImageInput::Placement>("placement", Names<3>{"region", "canvas", "plane"})
        .value_or(fallback);
}

ImageInput::Fit read_image_fit(const json::Node& fit, ImageInput::Placement placement) {
    using Fit = ImageInput::Fit;
    if (!fit.is_set()) return placement == ImageInput::Placement::plane ? Fit::fill : Fit::contain;
    return fit.choice<Fit>("fit", Names<3>{"contain", "cover", "fill"}).value_or(Fit::contain);
}

Size picture_size(ImageInput::Placement placement, const surface::Pack& pack, std::span<const surface::Slice> members,
                  const Plane& plane) {
    if (placement == ImageInput::Placement::canvas) return pack.size;
    double width = 1;
    double height = 1;
    if (placement == ImageInput::Placement::plane) {
        const auto [mean_width, mean_height] = plane.mean_sides(pack.size);
        width = mean_width * plane.max_magnification(pack.size);
        height = mean_height * plane.max_magnification(pack.size);
    } else {
        for (const surface::Slice slice : members) {
            const auto [min, max] = pack.layers[slice].image_target(pack.size);
            width = std::max(width, (max.u - min.u) * pack.size.width);
            height = std::max(height, (max.v - min.v) * pack.size.height);
        }
    }
    // A box may overhang the canvas by any amount, and most of it is then never seen.
    const int canvas_side = std::max(pack.size.width, pack.size.height);
    const double longest = std::max(std::min(2 * canvas_side, limits::side_px), canvas_side);
    const double scale = std::min(longest / std::max(width, height), 1.0);
    const auto side = [&](double pixels) { return std::max(static_cast<int>(std::lround(pixels * scale)), 1); };
    return {side(width), side(height)};
}

}  // namespace limn::scene
