#include "filters/bloom.hpp"

#include <algorithm>

#include "filters/shader_files.hpp"

namespace limn::filters {
namespace {

/// The glow is worked out with at most this many texels on the shorter side, and the wide one with a fifth of them.
constexpr int fine_lines = 270;
constexpr int coarsening = 5;

/// Step in bloom.wgsl.
struct StepBlock {
    std::array<float, 2> texel;
    std::array<float, 2> stride;
    std::uint32_t taps;
    float threshold;
    float radius;
};

int divided_up(int value, int by) {
    return (value + by - 1) / by;
}

int shorter_side(Size size) {
    return std::min(size.width, size.height);
}

Size shrunk(Size size, int by) {
    return {divided_up(size.width, by), divided_up(size.height, by)};
}

}  // namespace

Result<Bloom::Targets> Bloom::Targets::create(gpu::Device& device, Size picture) {
    const Size fine = shrunk(picture, divided_up(shorter_side(picture), fine_lines));
    Targets targets;
    targets.bright = LIMN_TRY(gpu::Picture::create(device, "bloom", fine));
    targets.glow = LIMN_TRY(gpu::Picture::create(device, "bloom", fine));
    targets.coarse = LIMN_TRY(gpu::Picture::create(device, "bloom", shrunk(fine, coarsening)));
    targets.wide = LIMN_TRY(gpu::Picture::create(device, "bloom", shrunk(fine, coarsening)));
    return targets;
}

Result<Bloom> Bloom::create(const gpu::Device& device) {
    const auto filter = [&](std::string_view label, std::string_view call, std::size_t pictures) {
        const std::string wgsl = fmt::format(
            "{}@fragment fn fs_main(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {{\n"
            "    let uv = at.xy * this_step.texel;\n    return vec4<f32>({}, 1.0);\n}}\n",
            text_of(shader_files, "bloom.wgsl"), call);
        return gpu::Filter::create(device, {.label = label, .wgsl = wgsl, .pictures = pictures});
    };
    Bloom bloom;
    bloom.gather_ = LIMN_TRY(filter("bloom: gather", "gather(uv, false)", 2));
    bloom.gather_selected_ = LIMN_TRY(filter("bloom: gather", "gather(uv, true)", 2));
    bloom.spread_ = LIMN_TRY(filter("bloom: spread", "spread(uv)", 1));
    bloom.combine_ = LIMN_TRY(filter("bloom: combine", "combine(uv)", 2));
    return bloom;
}

void Bloom::draw(gpu::Commands& commands, gpu::UniformStream& uniforms, const Params& params,
                 const gpu::Picture& source, const gpu::Picture* selection, const Targets& targets) const {
    const float stride = static_cast<float>(shorter_side(targets.bright.size())) / fine_lines;
    const auto step = [&](const gpu::Picture& from, const gpu::Picture& to, double threshold = 0) {
        const std::array texel{1 / static_cast<float>(to.size().width), 1 / static_cast<float>(to.size().height)};
        return StepBlock{.texel = texel,
                         .stride = {texel[0] * stride, texel[1] * stride},
                         // A bilinear tap takes in two texels.
                         .taps = static_cast<std::uint32_t>(divided_up(from.size().width, 2 * to.size().width)),
                         .threshold = static_cast<float>(threshold),
                         .radius = static_cast<float>(params.radius)};
    };
    const auto& [bright, coarse, wide, glow] = targets;
    (selection != nullptr ? gather_selected_ : gather_)
        .draw(commands, uniforms, step(source, bright, params.threshold),
              {&source, selection != nullptr ? selection : &source}, bright.view());
    gather_.draw(commands, uniforms, step(bright, coarse), {&bright, &bright}, coarse.view());
    spread_.draw(commands, uniforms, step(coarse, wide), {&coarse}, wide.view());
    combine_.draw(commands, uniforms, step(bright, glow), {&bright, &wide}, glow.view());
}

}  // namespace limn::filters
