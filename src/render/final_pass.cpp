#include "render/final_pass.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "gpu/filter.hpp"
#include "render/shader_files.hpp"
#include "render/weak_cache.hpp"

namespace limn::render {
namespace {

/// Curve in output_light.wgsl. The default is sRGB.
struct alignas(16) LevelCurve {
    float exponent = 1 / 2.4F;
    float offset = 0.055F;
    float knee = 0.0031308F;
};

/// Settings in output_light.wgsl.
struct FinalBlock {
    Color background;
    std::array<float, 2> size;
    std::array<float, 2> fit_scale;
    float brightness;
    float saturation;
    std::uint32_t pattern;
    std::uint32_t may_hit_texel_centres;
    alignas(16) float dimmer;
    float mix;
    std::array<std::uint32_t, 2> code_offset;
    std::uint32_t scan_kind;
    std::uint32_t scan_bit;
    std::uint32_t scan_is_inverted;
    float incoming_brightness;
    alignas(16) float incoming_saturation;
    std::uint32_t rolls_off;
    std::uint32_t incoming_rolls_off;
    std::uint32_t has_keep_out;
    std::array<float, 2> view_origin;
    std::array<float, 2> view_extent;
    std::array<float, 3> gain;
    float black;
    LevelCurve curve;
    std::array<float, 4> boost;
    std::array<float, 2> pixel_size;
    std::uint32_t is_blended;
    float scan_level;
    std::array<float, 2> grid_cells;
    std::array<float, 2> reach;
    std::uint32_t shows_name;
    std::uint32_t view_count;
    alignas(16) std::array<std::array<float, 4>, limits::outputs> views;
};

warp::Pattern pattern_of(const FinalPass::Inputs& inputs) {
    return inputs.name_card != nullptr ? warp::Pattern::border : inputs.output.pattern;
}

bool is_scan(const FinalPass::Inputs& inputs) {
    return inputs.scan.kind != warp::ScanPattern::Kind::none;
}

/// Lines are not blended, since they must be seen right up to the edge.
bool is_blended(const FinalPass::Inputs& inputs) {
    const warp::Pattern pattern = pattern_of(inputs);
    return inputs.output.blend && !is_scan(inputs) &&
           (pattern == warp::Pattern::none || pattern == warp::Pattern::grey);
}

/// In perspective, or through a scan's field, a pixel lands on a texel's centre only by chance.
bool may_hit_texel_centres(const warp::Warp& warp) {
    const auto& rows = warp.output_to_source().rows;
    const bool is_in_perspective = std::hypot(rows[6], rows[7]) > 1e-6 * std::abs(rows[8]);
    return !warp.alignment().enabled || (!is_in_perspective && !warp.alignment().field);
}

/// The settings that place an output among the others.
void set_output(FinalBlock& block, const FinalPass::Inputs& inputs) {
    const warp::View& view = inputs.output.view;
    block.view_origin = in_floats(view.min);
    block.view_extent = in_floats(view.extent());
    const warp::ColorMatch& match = inputs.output.spec.match;
    for (std::size_t channel = 0; channel < match.gain.size(); ++channel) {
        block.gain[channel] = static_cast<float>(std::min(match.gain[channel], 1.0));
        block.boost[channel] = static_cast<float>(std::max(match.gain[channel], 1.0));
    }
    if (match.gamma) block.curve = {.exponent = static_cast<float>(1 / *match.gamma), .offset = 0, .knee = 0};
    // The lift goes out with the last twentieth of the dimmer, so that a blackout is as dark as it can be.
    block.black = static_cast<float>(match.black * std::min(20 * inputs.dimmer, 1.0));
    block.is_blended = is_blended(inputs) ? 1U : 0U;
    block.shows_name = inputs.name_card != nullptr ? 1U : 0U;

    // Square cells, with enough of them for a narrow overlap to hold a line.
    constexpr double cells_on_shorter_side = 12;
    const Size canvas = inputs.composite->size();
    const double cell_px = std::min(canvas.width, canvas.height) / cells_on_shorter_side;
    block.grid_cells = in_floats({std::round(canvas.width / cell_px), std::round(canvas.height / cell_px)});
    for (const warp::PlacedOutput& each : inputs.outputs) {
        const auto [left, top] = in_floats(each.view.min);
        const auto [right, bottom] = in_floats(each.view.max);
        block.views[block.view_count++] = {left, top, right, bottom};
    }
}

}  // namespace

Result<FinalPass> FinalPass::create(gpu::Device& device, WGPUTextureFormat target_format) {
    using gpu::Slot;
    FinalPass made;
    made.device_ = &device;
    const bool target_encodes_srgb =
        target_format == WGPUTextureFormat_BGRA8UnormSrgb || target_format == WGPUTextureFormat_RGBA8UnormSrgb;
    made.lookup_ = LIMN_TRY(WarpLookup::create(device));
    made.blend_ = LIMN_TRY(BlendMap::create(device));
    made.light_layout_ = gpu::make_layout(device, {Slot::uniform, Slot::unfiltered_texture, Slot::texture,
                                                   Slot::texture, Slot::sampler, Slot::unfiltered_texture});
    const gpu::BindGroupLayout limit_layout = FlashLimit::result_layout(device);
    const gpu::BindGroupLayout keep_out_layout = KeepOut::layout(device);
    const auto compile = [&](bool is_steady) {
        const std::string wgsl = fmt::format(
            "const is_steady = {};\nconst target_encodes_srgb = {};\n{}{}{}{}{}", is_steady, target_encodes_srgb,
            text_of(shader_files, "grade.wgsl"), text_of(shader_files, "output_light.wgsl"),
            text_of(shader_files, "keep_out.wgsl"), text_of(shader_files, "final_pass.wgsl"), gpu::fullscreen_wgsl());
        return gpu::make_pipeline(device,
                                  {.label = "final_pass.wgsl",
                                   .wgsl = wgsl,
                                   .layouts = {made.light_layout_.get(), limit_layout.get(), keep_out_layout.get()},
                                   .format = target_format});
    };
    // A show has a pass for each output and preview, and after a crash the audience is waiting for them all.
    static WeakCache<std::pair<const gpu::Device*, WGPUTextureFormat>, const Pipelines> compiled;
    made.pipelines_ = LIMN_TRY(compiled.find_or_make({&device, target_format}, [&]() -> Result<Pipelines> {
        gpu::Pipeline general = LIMN_TRY(compile(false));
        gpu::Pipeline steady = LIMN_TRY(compile(true));
        return Pipelines{std::move(general), std::move(steady)};
    }));
    made.no_flash_limit_ = LIMN_TRY(FlashLimit::passing_result(device));
    made.no_keep_out_ = LIMN_TRY(KeepOut::upload(device, Image::blank({1, 1}, 1)));
    made.settings_ = LIMN_TRY(gpu::Buffer::create(device, "the masters", WGPUBufferUsage_Uniform, sizeof(FinalBlock)));
    made.sampler_ = gpu::linear_sampler(device);
    return made;
}

Result<> FinalPass::draw(gpu::Commands& commands, const Inputs& inputs, const gpu::Target& target) {
    const warp::Alignment& alignment = inputs.output.warp->alignment();
    const Uv scale = warp::fit_scale(alignment.fit, inputs.output.view.pixels(inputs.composite->size()), target.size);
    LIMN_TRY(lookup_.update(commands, *inputs.output.warp, target.size));
    if (is_blended(inputs)) LIMN_TRY(blend_.update(commands, inputs.output, lookup_, scale));

    // A slot that this frame does not read holds some other texture.
    const auto* second = inputs.name_card != nullptr ? inputs.name_card : inputs.incoming;
    const std::array textures{lookup_.texture(), inputs.composite, second != nullptr ? *second : inputs.composite,
                              is_blended(inputs) ? blend_.texture() : lookup_.texture()};
    if (bound_ != textures) {
        light_group_ = LIMN_TRY(gpu::make_bind_group(
            *device_, light_layout_, {settings_, *textures[0], *textures[1], *textures[2], sampler_, *textures[3]}));
        bound_ = textures;
    }

    Color background = parse_hex_color(alignment.background).value_or(Color{});
    std::ranges::transform(background, background.begin(), srgb_to_linear);
    FinalBlock block{.background = background,
                     .size = {static_cast<float>(target.size.width), static_cast<float>(target.size.height)},
                     .fit_scale = in_floats(scale),
                     .brightness = static_cast<float>(inputs.masters.brightness),
                     .saturation = static_cast<float>(inputs.masters.saturation),
                     .pattern = std::to_underlying(pattern_of(inputs)),
                     .may_hit_texel_centres = may_hit_texel_centres(*inputs.output.warp) ? 1U : 0U,
                     .dimmer = static_cast<float>(inputs.dimmer),
                     .mix = static_cast<float>(inputs.mix),
                     .code_offset = {static_cast<std::uint32_t>(warp::code_offset(target.size.width)),
                                     static_cast<std::uint32_t>(warp::code_offset(target.size.height))},
                     .scan_kind = std::to_underlying(inputs.scan.kind),
                     .scan_bit = static_cast<std::uint32_t>(inputs.scan.bit),
                     .scan_is_inverted = inputs.scan.is_inverted ? 1U : 0U,
                     .incoming_brightness = static_cast<float>(inputs.incoming_masters.brightness),
                     .incoming_saturation = static_cast<float>(inputs.incoming_masters.saturation),
                     .rolls_off = inputs.highlights == scene::Highlights::roll_off ? 1U : 0U,
                     .incoming_rolls_off = inputs.incoming_highlights == scene::Highlights::roll_off ? 1U : 0U,
                     .has_keep_out = inputs.keep_out != nullptr ? 1U : 0U,
                     .pixel_size = in_floats({1.0 / target.size.width, 1.0 / target.size.height}),
                     .scan_level = static_cast<float>(inputs.scan.level) / 255,
                     .reach = in_floats({0.5 / std::max(scale.u, 1.0), 0.5 / std::max(scale.v, 1.0)})};
    set_output(block, inputs);
    settings_.write_one(block);

    const Limited& flashes = inputs.flashes;
    const bool is_limited = flashes.limit != nullptr && !is_scan(inputs);
    if (is_limited) LIMN_TRY(flashes.limit->judge(commands, light_group_, flashes.size, flashes.shown_at));

    const gpu::Pass pass = commands.begin_pass("final pass", target.view);
    const bool is_steady =
        pattern_of(inputs) == warp::Pattern::none && !is_scan(inputs) && inputs.mix == 0 && inputs.keep_out == nullptr;
    pass.use(is_steady ? pipelines_->steady : pipelines_->general);
    pass.bind(0, light_group_);
    pass.bind(1, is_limited ? flashes.limit->result() : no_flash_limit_);
    pass.bind(2, (inputs.keep_out != nullptr ? *inputs.keep_out : no_keep_out_).group());
    pass.draw(3);
    return {};
}

}  // namespace limn::render
