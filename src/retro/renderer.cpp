#include "retro/renderer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace limn::retro {
namespace {

// The presets' figures are for light as it is encoded for a screen. These give the same look in linear light.
constexpr double glow_gain = 0.38;
constexpr double scan_gain = 0.87;
constexpr float bloom_threshold = 0.05F;

Color ink_of(const Preset& preset) {
    Color ink = parse_hex_color(preset.accent).value_or(Color{});
    std::ranges::transform(ink, ink.begin(), srgb_to_linear);
    return ink;
}

}  // namespace

Result<Renderer::Targets> Renderer::Targets::create(gpu::Device& device, Size size) {
    Targets targets;
    targets.scene = LIMN_TRY(gpu::Picture::create(device, "the terrain", size));
    targets.bloom = LIMN_TRY(filters::Bloom::Targets::create(device, size));
    return targets;
}

Result<Renderer> Renderer::create(gpu::Device& device, const Settings& settings, WGPUTextureFormat format) {
    Renderer renderer;
    renderer.scene_ = LIMN_TRY(make_scene(device, settings.scene, settings.seed));
    renderer.bloom_ = LIMN_TRY(filters::Bloom::create(device));
    renderer.tube_ = LIMN_TRY(filters::Tube::create(device, {.glow = true, .crt = true}, format));
    return renderer;
}

void Renderer::draw(gpu::Commands& commands, gpu::UniformStream& uniforms, const Settings& settings, double seconds,
                    const Targets& targets, const gpu::Target& target) const {
    const Preset& preset = presets[settings.preset];
    scene_->draw(
        commands, uniforms,
        {.seconds = seconds, .speed = speed_factors[std::to_underlying(settings.speed)], .ink = ink_of(preset)},
        targets.scene);
    bloom_.draw(commands, uniforms, {.threshold = srgb_to_linear(bloom_threshold)}, targets.scene, nullptr,
                targets.bloom);
    tube_.draw(commands, uniforms,
               {.glow = preset.bloom_strength() * glow_gain,
                // The root keeps the darkest ones from making thin lines blink as they drift over them.
                .scanlines = std::sqrt(preset.scan_opacity()) * scan_gain,
                .vignette = preset.vignette_strength(),
                .seconds = seconds,
                .glitch = filters::glitch_at(seconds, settings.crt_intensity, settings.seed)},
               {.source = &targets.scene, .glow = &targets.bloom.glow}, target);
}

}  // namespace limn::retro
