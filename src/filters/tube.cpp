#include "filters/tube.hpp"

#include <algorithm>
#include <cmath>

#include "filters/shader_files.hpp"

namespace limn::filters {
namespace {

using Pair = std::array<float, 2>;

/// Tube in tube.wgsl.
struct TubeBlock {
    Pair pixel;
    Pair middle;
    Pair to_face;
    Pair tear_rows;
    float tear_shift;
    float brightness = 1;
    float glow;
    float chroma;
    float scan_darkness;
    float scan_frequency;
    float scan_phase;
    float scan_share;
    float vignette;
    float vignette_inner;
    float opacity;
    std::uint32_t is_selected;
};

Pair pair(double x, double y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

}  // namespace

Scanlines Scanlines::at(double seconds, Size screen) {
    // 4 px up to 1080p, drifting 36 px a second. Larger screens keep that look.
    constexpr double periods_a_second = 9;
    const int period = std::max(4, (std::min(screen.width, screen.height) + 135) / 270);
    const double periods = seconds * periods_a_second;
    return {.period = period,
            .thickness = static_cast<int>(std::lround(period * 0.275)),
            .offset = static_cast<int>((periods - std::floor(periods)) * period)};
}

Result<Tube> Tube::create(const gpu::Device& device, Features features, WGPUTextureFormat format) {
    const bool encodes = format == WGPUTextureFormat_RGBA8Unorm || format == WGPUTextureFormat_BGRA8Unorm;
    const std::string wgsl =
        fmt::format("const has_glow = {};\nconst has_crt = {};\nconst blends = {};\nconst encodes = {};\n{}",
                    features.glow, features.crt, features.blend, encodes, text_of(shader_files, "tube.wgsl"));
    Tube tube;
    tube.filter_ =
        LIMN_TRY(gpu::Filter::create(device, {.label = "tube", .wgsl = wgsl, .pictures = 3, .format = format}));
    return tube;
}

void Tube::draw(gpu::Commands& commands, gpu::UniformStream& uniforms, Params params, const Inputs& inputs,
                const gpu::Target& target) const {
    const Rect face = params.face.value_or(Rect::covering(target.size));
    const double width = target.size.width;
    const double height = target.size.height;
    TubeBlock block{.pixel = pair(1 / width, 1 / height),
                    .middle = pair((face.x0 + face.x1) / (2 * width), (face.y0 + face.y1) / (2 * height)),
                    .to_face = pair(width / face.size().width, height / face.size().height)};
    if (const auto& glitch = params.glitch) {
        switch (glitch->kind) {
            case Glitch::Kind::tear:
                block.tear_rows =
                    pair(std::lerp(face.y0, face.y1, glitch->top), std::lerp(face.y0, face.y1, glitch->bottom));
                block.tear_shift = static_cast<float>(std::round(glitch->amount * face.size().width) / width);
                break;
            case Glitch::Kind::flicker: block.brightness = static_cast<float>(glitch->amount); break;
            case Glitch::Kind::chroma_spike: params.chroma = std::max(params.chroma, glitch->amount); break;
            case Glitch::Kind::scan_pulse: params.scanlines *= glitch->amount; break;
        }
    }
    const Scanlines lines = Scanlines::at(params.seconds, target.size);
    const auto period = static_cast<float>(lines.period);
    block.glow = static_cast<float>(params.glow);
    block.chroma = static_cast<float>(params.chroma);
    block.scan_darkness = static_cast<float>(std::clamp(params.scanlines, 0.0, 1.0));
    block.scan_frequency = 1 / period;
    block.scan_phase = 1 - (static_cast<float>(lines.offset) / period);
    block.scan_share = static_cast<float>(lines.thickness) / period;
    block.vignette = static_cast<float>(std::clamp(params.vignette, 0.0, 1.0));
    block.vignette_inner = (52 - (30 * block.vignette)) / 100;
    block.opacity = static_cast<float>(params.opacity);
    block.is_selected = inputs.selection != nullptr ? 1 : 0;

    const auto or_source = [&](const gpu::Picture* picture) { return picture != nullptr ? picture : inputs.source; };
    filter_.draw(commands, uniforms, block, {inputs.source, or_source(inputs.glow), or_source(inputs.selection)},
                 target.view);
}

}  // namespace limn::filters
