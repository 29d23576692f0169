// {"surface": "photo"} shows the pack's photo.

#include "base/text.hpp"
#include "render/image_feed.hpp"

namespace limn::images {
namespace {

class SurfaceSource final : public render::DrawableSource {
public:
    [[nodiscard]] std::vector<Quota> quotas(const scene::ImageInput& /*input*/) const override { return {}; }

    [[nodiscard]] Result<std::shared_ptr<render::ImageFeed>> make_feed(
        const render::FeedContext& context) const override {
        constexpr auto color = scene::SurfaceMap::color;
        Report report;
        const auto photo = LIMN_TRY(context.surface_maps.textures({color}, report))[std::to_underlying(color)];
        for (const Problem& problem : report.problems()) {
            if (problem.severity == Severity::warning) context.warnings.push_back(problem.text);
        }
        if (photo->size() == Size{1, 1}) context.warnings.emplace_back("the pack has no photo, so that image is white");
        return std::make_shared<render::TextureFeed>(photo);
    }
};

std::optional<scene::ImageInput> read_surface(const json::Node& node, const scene::ImageContext& /*context*/) {
    using Input = scene::ImageInput;
    scene::refuse_other_keys(node, {"surface", "placement", "fit"});
    if (!node["surface"].choice<std::size_t>("picture of the surface", Names<1>{"photo"})) return std::nullopt;
    const Input::Placement placement = scene::read_image_placement(node["placement"], Input::Placement::canvas);
    const bool is_in_place = placement == Input::Placement::canvas && !node["fit"].is_set();
    return Input{.source = std::make_shared<SurfaceSource>(),
                 .placement = placement,
                 .fit = is_in_place ? Input::Fit::fill : scene::read_image_fit(node["fit"], placement)};
}

}  // namespace

scene::ImageKind surface_kind() {
    return {.key = "surface", .example = R"({"surface": "photo"})", .read = read_surface};
}

}  // namespace limn::images
