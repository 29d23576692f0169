#include "control/pictures.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "control/payloads.hpp"
#include "control/photo_payload.hpp"
#include "formats/picture_file.hpp"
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
    Report ignored;
    const auto manifest = json::Document::parse(scene.pack->manifest, "pack.json", ignored);
    const auto read_photo = [&](const std::string& name) {
        return read_picture_file(scene.pack_folder / name, PictureUse::photo);
    };
    if (manifest && is_bright) {
        // Another program's source_capture is the camera's own picture.
        auto capture = read_photo(manifest->root()["source_capture"].string(""));
        if (capture && capture->image.size == scene.pack->size) return std::move(capture->image);
    }
    if (!manifest || !manifest->root()["surface"].is_string()) return std::nullopt;
    return LIMN_TRY(read_photo(manifest->root()["surface"].string())).image;
}

/// A cloud of three lobes, which shows both what an effect does inside and what it does at an edge.
surface::Pack sampler_pack() {
    constexpr Size size{160, 90};
    Image grey = Image::blank(size, 1);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double depth = std::max(
                {39 - std::hypot(x - 80, y - 45), 29 - std::hypot(x - 37, y - 55), 29 - std::hypot(x - 123, y - 55)});
            *grey.at(x, y) = std::lround(255 * std::clamp(depth, 0.0, 1.0));
        }
    }
    const surface::Mask mask(grey);
    return {.size = size, .layers = {{.id = "cloud", .placement = mask.placement(), .mask = mask}}};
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
    const std::optional<Image> photo = photo_of(scene, true).value_or(std::nullopt);
    return playout::EncodedPicture::small_jpeg(draw_map(landmarks, pack.size, view, photo ? &*photo : nullptr))
        .transform(picture_payload);
}

Result<Json> picture_surface(const scene::Scene& scene, int width, bool is_bright) {
    std::optional<Image> found = LIMN_TRY(photo_of(scene, is_bright));
    if (!found) return Json{{"encoding", nullptr}, {"width", nullptr}, {"height", nullptr}, {"data_b64", nullptr}};
    return photo_payload(*std::move(found), narrowed_to(scene.pack->size, width));
}

Result<Json> picture_effect(shadercheck::ShaderValidator& validator, std::shared_ptr<const scene::Effect> effect) {
    // By default these are at rest, where there is nothing to see.
    constexpr Names<2> waiting_for_a_hit{"envelope", "position"};
    scene::Binding binding{.members = {0}, .effect = std::move(effect)};
    binding.origin = binding.effect->descriptor.origin;
    scene::Scalars scalars{};
    for (const scene::Input& input : binding.effect->descriptor.inputs) {
        if (input.type == scene::Input::Type::color) binding.colors[input.slot] = input.default_color;
        if (!input.is_scalar()) continue;
        scalars[input.slot] =
            scene::narrowed(std::ranges::contains(waiting_for_a_hit, input.name) ? 0.45 : input.default_scalar);
        binding.scalars[input.slot].amount = scalars[input.slot];
    }
    Report report;
    std::ignore = validator.vet({.bindings = {binding}}, shadercheck::ShaderValidator::Retry::no, false, report);
    const auto jpeg = report.failed() ? std::nullopt : validator.thumbnail(binding, sampler_pack(), scalars);
    if (!jpeg) return fail(Code::invalid, "{} cannot be drawn. {}", quote(binding.effect->name), report.text());
    return Json{{"encoding", "jpeg"}, {"data_b64", *jpeg}};
}

}  // namespace limn::control
