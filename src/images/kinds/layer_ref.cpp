// {"layerRef": ID} shows the light of an earlier binding.

#include "base/limits.hpp"
#include "base/text.hpp"
#include "render/image_feed.hpp"

namespace limn::images {
namespace {

class LayerRefSource final : public render::DrawableSource {
public:
    explicit LayerRefSource(std::size_t binding) : binding_(binding) {}

    [[nodiscard]] std::vector<Quota> quotas(const scene::ImageInput& /*input*/) const override {
        return {{.what = "different bindings as a layerRef",
                 .limit = limits::read_bindings,
                 .item = std::to_string(binding_)}};
    }

    [[nodiscard]] Result<std::shared_ptr<render::ImageFeed>> make_feed(
        const render::FeedContext& context) const override {
        const auto light = LIMN_TRY(context.light_of(binding_));
        return context.shared<render::TextureFeed>(fmt::format("light {}", fmt::ptr(light.get())),
                                                   [&] { return std::make_shared<render::TextureFeed>(light); });
    }

private:
    std::size_t binding_;
};

std::optional<scene::ImageInput> read_layer_ref(const json::Node& node, const scene::ImageContext& context) {
    scene::refuse_other_keys(node, {"layerRef"});
    const json::Node id = node["layerRef"];
    const auto binding =
        id.choice<std::size_t>("binding", std::vector<std::string_view>(context.ids.begin(), context.ids.end()));
    if (!binding) return std::nullopt;
    if (*binding >= context.binding) {
        id.error(*binding == context.binding
                     ? "a binding cannot read its own light"
                     : fmt::format("the binding {} comes later; move it above this one", quote(id.string())));
        return std::nullopt;
    }
    return scene::ImageInput{.source = std::make_shared<LayerRefSource>(*binding),
                             .placement = scene::ImageInput::Placement::canvas};
}

}  // namespace

scene::ImageKind layer_ref_kind() {
    return {.key = "layerRef", .example = R"({"layerRef": "a binding's id"})", .read = read_layer_ref};
}

}  // namespace limn::images
