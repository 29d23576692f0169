#include "control/effect_pictures.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "surface/sample_wall.hpp"

namespace limn::control {
namespace {

/// A cloud of three lobes, which shows both what an effect does inside and what it does at an edge.
Result<std::string> sampler_archive() {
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
    surface::Pack pack{.size = size, .layers = {{.id = "cloud", .placement = mask.placement(), .mask = mask}}};
    LIMN_TRY(surface::add_sample_wall(pack));
    return surface::archive_of(
        pack, {.view = Rect::covering(size), .size = size, .members = {0}, .has_photo = true, .has_depth = true});
}

}  // namespace

Result<std::string> EffectPictures::archive_for(const surface::Pack& pack, const std::vector<surface::Slice>& members) {
    constexpr Size max_size{320, 180};
    if (members.empty()) return sampler_archive();
    if (pack.hash == pack_hash_ && members == members_) return archive_;
    const Rect view = surface::view_round(pack, members, max_size);
    const Size seen = view.size();
    const int width = std::min(max_size.width, std::max(max_size.height * seen.width / seen.height, 1));
    archive_ = LIMN_TRY(surface::archive_of(
        pack,
        {.view = view, .size = narrowed_to(seen, width), .members = members, .has_photo = true, .has_depth = true}));
    pack_hash_ = pack.hash;
    members_ = members;
    return archive_;
}

Result<nlohmann::json> EffectPictures::draw(shadercheck::ShaderValidator& validator,
                                            std::shared_ptr<const scene::Effect> effect, const surface::Pack& pack,
                                            const std::vector<surface::Slice>& members) {
    // By default these are at rest, where there is nothing to see.
    constexpr Names<2> waiting_for_a_hit{"envelope", "position"};
    scene::Binding binding{.members = {0}, .effect = std::move(effect)};
    const scene::Descriptor& descriptor = binding.effect->descriptor;
    binding.origin = descriptor.origin;
    scene::Scalars scalars{};
    for (const scene::Input& input : descriptor.inputs) {
        if (input.type == scene::Input::Type::color) binding.colors[input.slot] = input.default_color;
        if (!input.is_scalar()) continue;
        scalars[input.slot] =
            scene::narrowed(std::ranges::contains(waiting_for_a_hit, input.name) ? 0.45 : input.default_scalar);
        binding.scalars[input.slot].amount = scalars[input.slot];
    }
    Report report;
    std::ignore = validator.vet({.bindings = {binding}}, shadercheck::ShaderValidator::Retry::no, false, report);
    // The made-up wall is there for the effects that read it. The others are shown as plain light.
    const bool is_on_surface = !members.empty();
    shadercheck::ThumbnailRequest request{.pack = LIMN_TRY(archive_for(pack, members)),
                                          .detail = is_on_surface ? static_cast<float>(descriptor.suggested_detail) : 0,
                                          .is_on_surface = is_on_surface};
    const auto jpeg = report.failed() ? std::nullopt : validator.thumbnail(binding, scalars, std::move(request));
    if (!jpeg) return fail(Code::invalid, "{} cannot be drawn. {}", quote(binding.effect->name), report.text());
    return nlohmann::json{{"encoding", "jpeg"}, {"data_b64", *jpeg}};
}

}  // namespace limn::control
