#include "scene/image_source.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace limn::scene {

namespace {

void refuse_other_keys(const json::Node& node, std::initializer_list<std::string_view> keys) {
    for (const auto& [key, value] : node.members()) {
        if (!std::ranges::contains(keys, key)) value.unknown("key", key, keys);
    }
}

ImageSource read_generator(const json::Node& node) {
    refuse_other_keys(node, {"generator", "preset", "speed", "crtIntensity", "seed", "placement"});
    return {.content = retro::read_settings(node, "generator")};
}

ImageSource read_clip(const json::Node& node, const Path& folder) {
    refuse_other_keys(node, {"clip", "placement", "rate", "fit"});
    const std::string typed = node["clip"].string();
    if (node["clip"].is_string() && (typed.empty() || typed.contains('\0'))) node["clip"].expected("a file's path");
    ClipSource clip{.file = (folder / replaced(typed, "\\", "/")).lexically_normal(), .rate = node["rate"].number(1)};
    clip.stamp.note(clip.file);
    ImageSource source{.content = std::move(clip), .fit = ImageSource::Fit::contain};
    if (node["fit"].is_set())
        source.fit = node["fit"].choice<ImageSource::Fit>("fit", Names<2>{"contain", "cover"}).value_or(source.fit);
    return source;
}

std::optional<ImageSource> read_layer_ref(const json::Node& node, const ImageContext& context) {
    refuse_other_keys(node, {"layerRef"});
    const json::Node id = node["layerRef"];
    const auto read =
        id.choice<std::size_t>("binding", std::vector<std::string_view>(context.ids.begin(), context.ids.end()));
    if (!read) return std::nullopt;
    if (*read < context.binding)
        return ImageSource{.content = LayerRef{*read}, .placement = ImageSource::Placement::canvas};
    id.error(*read == context.binding
                 ? "a binding cannot read its own light"
                 : fmt::format("the binding {} comes later; move it above this one", quote(id.string())));
    return std::nullopt;
}

}  // namespace

std::optional<ImageSource> read_image_source(const json::Node& node, const ImageContext& context) {
    if (!node.is_set()) return std::nullopt;
    if (node["layerRef"].is_set()) return read_layer_ref(node, context);
    if (!node["generator"].is_set() && !node["clip"].is_set()) {
        node.expected(R"({"clip": "media/a.mov"}, {"generator": "terrain"}, {"layerRef": "a binding's id"} or null)");
        return std::nullopt;
    }
    ImageSource source = node["generator"].is_set() ? read_generator(node) : read_clip(node, context.folder);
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
