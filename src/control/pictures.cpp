#include "control/pictures.hpp"

#include <cmath>
#include <deque>
#include <nlohmann/json.hpp>

#include "control/payloads.hpp"
#include "control/photo_payload.hpp"
#include "formats/picture_file.hpp"
#include "surface/depth_map.hpp"
#include "surface/detail_map.hpp"
#include "surface/edge_maps.hpp"
#include "surface/region_map.hpp"

namespace limn::control {
namespace {

using Json = nlohmann::json;

/// The part `box` of a mask, on a canvas that has shrunk from `whole` to `small`.
Image shrunk(const surface::Mask& mask, Size whole, Size small, const Rect& box) {
    Image part = Image::blank(box.size(), 1);
    for (int y = box.y0; y < box.y1; ++y) {
        for (int x = box.x0; x < box.x1; ++x) {
            const Rect block{x * whole.width / small.width, y * whole.height / small.height,
                             (x + 1) * whole.width / small.width, (y + 1) * whole.height / small.height};
            std::size_t sum = 0;
            for (int row = block.y0; row < block.y1; ++row) {
                for (int column = block.x0; column < block.x1; ++column) sum += mask.at(column, row);
            }
            // Rounded up, so that a twig can still be picked.
            *part.at(x - box.x0, y - box.y0) = (sum + block.size().area() - 1) / block.size().area();
        }
    }
    return part;
}

Result<std::optional<Image>> photo_of(const scene::Scene& scene, bool is_bright) {
    const Image* bright = scene.pack->photo_image();
    if (is_bright && bright != nullptr) return *bright;
    Report ignored;
    const auto manifest = json::Document::parse(scene.pack->manifest, "pack.json", ignored);
    if (manifest && manifest->root()["surface"].is_string())
        return LIMN_TRY(read_picture_file(scene.pack_folder / manifest->root()["surface"].string(), PictureUse::photo))
            .image;
    return bright != nullptr ? std::optional(*bright) : std::nullopt;
}

/// From a PNG in base64 that is cropped to a box whose top left is at `left` and `top`.
Result<surface::Mask> placed_mask(const Json& data_b64, int left, int top, Size canvas) {
    const Image part = surface::to_grey(LIMN_TRY(decode_image(from_base64(data_b64.get<std::string>()))));
    return surface::Mask(part, left, top, canvas);
}

Result<Json> map_payload(const scene::Scene& scene, std::vector<surface::Landmark> landmarks, Size canvas,
                         const Rect& view) {
    const std::optional<Image> photo = photo_of(scene, true).value_or(std::nullopt);
    return playout::EncodedPicture::small_jpeg(draw_map(std::move(landmarks), canvas, view, photo ? &*photo : nullptr))
        .transform(picture_payload);
}

}  // namespace

Result<Json> picture_masks(const surface::Pack& pack, int width) {
    const Size whole = pack.size;
    const Size small = narrowed_to(whole, width);
    Json layers = Json::array();
    for (const surface::Layer& layer : pack.layers) {
        const Rect lit = surface::bounding_box(layer.mask.coverage());
        const Rect box{lit.x0 * small.width / whole.width, lit.y0 * small.height / whole.height,
                       ((lit.x1 * small.width) + whole.width - 1) / whole.width,
                       ((lit.y1 * small.height) + whole.height - 1) / whole.height};
        const std::string png = box.empty() ? "" : LIMN_TRY(encode_png(shrunk(layer.mask, whole, small, box)));
        layers.push_back({{"id", layer.id}, {"box", {box.x0, box.y0, box.x1, box.y1}}, {"data_b64", base64(png)}});
    }
    return Json{{"width", small.width}, {"height", small.height}, {"layers", layers}};
}

Result<Json> picture_map(const scene::Scene& scene, std::span<const surface::Slice> chosen) {
    const surface::Pack& pack = *scene.pack;
    std::vector<surface::Landmark> landmarks = chosen.empty() ? landmarks_of(pack) : std::vector<surface::Landmark>();
    Rect view;
    for (const surface::Slice slice : chosen) {
        landmarks.push_back({&pack.layers[slice].mask, pack.layers[slice].id});
        view = view.joined(surface::bounding_box(pack.layers[slice].mask.coverage()));
    }
    const Rect whole = Rect::covering(pack.size);
    view = view.empty() ? whole : view.grown({pack.size.width / 16, pack.size.height / 16}).clipped(whole);
    return map_payload(scene, std::move(landmarks), pack.size, view);
}

Result<Json> picture_found(const scene::Scene& scene, const Json& result) {
    const Size canvas{result.at("width"), result.at("height")};
    const Json parts = result.contains("proposals")
                           ? result.at("proposals")
                           : Json::array({{{"id", "selection"}, {"box", {0, 0}}, {"data_b64", result.at("data_b64")}}});
    std::deque<surface::Mask> masks;
    std::vector<surface::Landmark> landmarks;
    for (const Json& part : parts) {
        if (part.at("data_b64").get_ref<const std::string&>().empty()) continue;
        masks.push_back(LIMN_TRY(placed_mask(part.at("data_b64"), part.at("box").at(0), part.at("box").at(1), canvas)));
        landmarks.push_back({&masks.back(), part.at("id")});
    }
    return map_payload(scene, std::move(landmarks), canvas, Rect::covering(canvas));
}

Result<Json> picture_surface(const scene::Scene& scene, int width, bool is_bright) {
    std::optional<Image> found = LIMN_TRY(photo_of(scene, is_bright));
    if (!found) return Json{{"encoding", nullptr}, {"width", nullptr}, {"height", nullptr}, {"data_b64", nullptr}};
    return photo_payload(*std::move(found), narrowed_to(scene.pack->size, width));
}

Result<Json> picture_surface_map(const surface::Pack& pack, MapPicture map, int width) {
    // Mid grey stands for a detail of 1, and for a flat surface.
    Image grey{.size = {1, 1}, .bytes = {128}};
    const Image* photo = map == MapPicture::detail ? pack.photo_image() : nullptr;
    Report already_told;
    if (map == MapPicture::edges) {
        grey = surface::edge_map(surface::find_edge_lines(pack));
    } else if (photo != nullptr) {
        grey = surface::detail_map(*photo);
        for (std::uint8_t& byte : grey.bytes)
            byte = std::lround(std::min(128 * surface::detail_step * static_cast<float>(byte), 255.0F));
    } else if (const auto depth = map == MapPicture::depth ? surface::depth_map(pack, already_told) : std::nullopt) {
        grey = Image::blank(depth->size, 1);
        std::ranges::transform(depth->values, grey.bytes.begin(), [](float value) { return std::lround(255 * value); });
    }
    return photo_payload(std::move(grey), narrowed_to(pack.size, width));
}

}  // namespace limn::control
