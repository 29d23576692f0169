// {"generator": "terrain"} shows one of the screensaver's scenes, on the leg's clock.

#include "base/limits.hpp"
#include "render/effect_pipeline.hpp"
#include "render/image_feed.hpp"
#include "retro/renderer.hpp"

namespace limn::images {
namespace {

/// The picture is drawn again before each use, so legs at different times can share one.
struct GeneratorFeed final : render::ImageFeed {
    Frame draw(gpu::Commands& commands, gpu::UniformStream& uniforms, const Playhead& playhead) override {
        renderer->draw(commands, uniforms, settings, playhead.clock_seconds, targets, {picture.view(), picture.size()});
        return {.picture = &picture, .size = picture.size()};
    }

    [[nodiscard]] Motion motion() const override { return Motion::clock; }

    [[nodiscard]] double cost_in_pixels() const override {
        constexpr double passes = 4;
        constexpr double geometry_pixels = 1e6;
        return (passes * static_cast<double>(picture.size().area())) + geometry_pixels;
    }

    retro::Settings settings;
    std::shared_ptr<const retro::Renderer> renderer;
    retro::Renderer::Targets targets;
    gpu::Picture picture;
};

/// Some drivers finish compiling at the first draw, so this also draws a small picture.
Result<std::shared_ptr<retro::Renderer>> warm_renderer(gpu::Device& device, const retro::Settings& settings) {
    constexpr Size small{8, 8};
    retro::Renderer renderer = LIMN_TRY(retro::Renderer::create(device, settings, render::composite_format));
    const auto targets = LIMN_TRY(retro::Renderer::Targets::create(device, small));
    const gpu::Picture picture = LIMN_TRY(gpu::Picture::create(device, "warm-up", small));
    gpu::UniformStream uniforms = LIMN_TRY(gpu::UniformStream::create(device));
    gpu::Commands commands(device);
    renderer.draw(commands, uniforms, settings, 0, targets, {picture.view(), small});
    uniforms.upload();
    LIMN_TRY(commands.submit());
    return std::make_shared<retro::Renderer>(std::move(renderer));
}

class GeneratorSource final : public render::DrawableSource {
public:
    explicit GeneratorSource(const retro::Settings& settings) : settings_(settings) {}

    [[nodiscard]] std::vector<Quota> quotas(const scene::ImageInput& input) const override {
        return {{.what = "generators of different settings or sizes",
                 .limit = limits::generators,
                 .item = key_at(input.size)}};
    }

    [[nodiscard]] Result<std::shared_ptr<render::ImageFeed>> make_feed(
        const render::FeedContext& context) const override {
        const Size size = context.input.size;
        return context.shared<GeneratorFeed>(key_at(size), [&]() -> Result<std::shared_ptr<GeneratorFeed>> {
            auto feed = std::make_shared<GeneratorFeed>();
            feed->settings = settings_;
            feed->targets = LIMN_TRY(retro::Renderer::Targets::create(context.device, size));
            feed->picture = LIMN_TRY(gpu::Picture::create(context.device, "a generator's image", size));
            feed->renderer =
                LIMN_TRY(context.shared<retro::Renderer>(fmt::format("{} {}", settings_.scene, settings_.seed),
                                                         [&] { return warm_renderer(context.device, settings_); }));
            return feed;
        });
    }

private:
    /// Images with the same key have the same pixels.
    [[nodiscard]] std::string key_at(Size size) const {
        const auto& [name, preset, speed, crt_intensity, seed] = settings_;
        return fmt::format("{} {} {} {} {} {}x{}", name, preset, std::to_underlying(speed), crt_intensity, seed,
                           size.width, size.height);
    }

    retro::Settings settings_;
};

std::optional<scene::ImageInput> read_generator(const json::Node& node, const scene::ImageContext& /*context*/) {
    scene::refuse_other_keys(node, {"generator", "preset", "speed", "crtIntensity", "seed", "placement"});
    return scene::ImageInput{.source = std::make_shared<GeneratorSource>(retro::read_settings(node, "generator")),
                             .placement = scene::read_image_placement(node["placement"])};
}

}  // namespace

scene::ImageKind generator_kind() {
    return {.key = "generator", .example = R"({"generator": "terrain"})", .read = read_generator};
}

}  // namespace limn::images
