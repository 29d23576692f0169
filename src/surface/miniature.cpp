#include "surface/miniature.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/json.hpp"
#include "surface/depth_map.hpp"
#include "surface/pack_file.hpp"

namespace limn::surface {
namespace {

/// Each pixel is the mean of a few samples, so that the cost follows the miniature's size and not the canvas's.
/// `value_at` gives a channel of the canvas from 0 to 255, and is 0 outside `part`.
template <class ValueAt>
Result<std::string> shrunk_png(const Miniature& miniature, int channels, const Rect& part, const ValueAt& value_at) {
    const Rect& view = miniature.view;
    const double step_x = static_cast<double>(view.size().width) / miniature.size.width;
    const double step_y = static_cast<double>(view.size().height) / miniature.size.height;
    const int taps = std::clamp(static_cast<int>(std::ceil(step_x)), 1, 4);
    const auto floor_of = [](double value) { return static_cast<int>(std::floor(value)); };
    const Rect box = Rect{floor_of((part.x0 - view.x0) / step_x), floor_of((part.y0 - view.y0) / step_y),
                          floor_of((part.x1 - view.x0) / step_x) + 1, floor_of((part.y1 - view.y0) / step_y) + 1}
                         .clipped(Rect::covering(miniature.size));
    Image small = Image::blank(miniature.size, channels);
    for (int y = box.y0; y < box.y1; ++y) {
        for (int x = box.x0; x < box.x1; ++x) {
            for (int channel = 0; channel < channels; ++channel) {
                double sum = 0;
                for (int tap = 0; tap < taps * taps; ++tap) {
                    const auto [row, column] = std::div(tap, taps);
                    sum += value_at(view.x0 + floor_of((x + ((column + 0.5) / taps)) * step_x),
                                    view.y0 + floor_of((y + ((row + 0.5) / taps)) * step_y), channel);
                }
                small.at(x, y)[channel] = std::lround(sum / (taps * taps));
            }
        }
    }
    return encode_png(small);
}

nlohmann::json miniature_entry(const Layer& layer, Size canvas, const Miniature& miniature) {
    const Rect& view = miniature.view;
    const auto x = [&](Uv uv) { return ((uv.u * canvas.width) - view.x0) * miniature.size.width / view.size().width; };
    const auto y = [&](Uv uv) {
        return ((uv.v * canvas.height) - view.y0) * miniature.size.height / view.size().height;
    };
    const auto& [min, max, centroid] = layer.placement;
    return {{"id", layer.id},
            {"mask", "mask.png"},
            {"bbox", {x(min), y(min), x(max), y(max)}},
            {"centroid", {x(centroid), y(centroid)}}};
}

}  // namespace

Result<std::string> archive_of(const Pack& pack, const Miniature& miniature) {
    const Size size = miniature.size;
    nlohmann::json manifest{{"version", 1}, {"projector_resolution", {size.width, size.height}}};
    Pack small;
    for (const Slice slice : miniature.members) {
        const Layer& layer = pack.layers[slice];
        manifest["layers"].push_back(miniature_entry(layer, pack.size, miniature));
        const auto coverage_at = [&](int x, int y, int) { return layer.mask.at(x, y); };
        small.layers.push_back(
            {.mask_file = LIMN_TRY(shrunk_png(miniature, 1, bounding_box(layer.mask.coverage()), coverage_at))});
    }
    if (const Image* photo = miniature.has_photo ? pack.photo_image() : nullptr) {
        const auto color_at = [&](int x, int y, int channel) { return photo->at(x, y)[channel]; };
        MapFile file{.key = "source_capture", .bytes = LIMN_TRY(shrunk_png(miniature, 3, miniature.view, color_at))};
        manifest[file.key] = "photo.png";
        small.photo = std::make_shared<Photo>(size, std::vector{std::move(file)});
    }
    Report already_told;
    if (const auto depth = miniature.has_depth ? depth_map(pack, already_told) : std::nullopt) {
        const auto depth_at = [&](int x, int y, int) { return 255 * depth->row(y)[x]; };
        small.depth = {.key = "depth", .bytes = LIMN_TRY(shrunk_png(miniature, 1, miniature.view, depth_at))};
        manifest["depth"] = "depth.png";
    }
    small.manifest = json::line(manifest);
    return archive_of(small);
}

Rect view_round(const Pack& pack, std::span<const Slice> members, Size shape) {
    constexpr double margin = 1.2;
    Rect box;
    for (const Slice slice : members) box = box.joined(bounding_box(pack.layers[slice].mask.coverage()));
    if (box.empty()) return Rect::covering(pack.size);
    // A view is never enlarged, since the photo has no more to show.
    const double scale =
        std::max({margin * box.size().width / shape.width, margin * box.size().height / shape.height, 1.0});
    const int width = std::min(static_cast<int>(scale * shape.width), pack.size.width);
    const int height = std::min(static_cast<int>(scale * shape.height), pack.size.height);
    const int x = std::clamp((box.x0 + box.x1 - width) / 2, 0, pack.size.width - width);
    const int y = std::clamp((box.y0 + box.y1 - height) / 2, 0, pack.size.height - height);
    return {x, y, x + width, y + height};
}

}  // namespace limn::surface
