#include "render/final_pass.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "gpu/filter.hpp"
#include "render/shader_files.hpp"

namespace limn::render {
namespace {

/// Settings in output_light.wgsl.
struct FinalBlock {
    Color background;
    std::array<float, 2> size;
    std::array<float, 2> fit_scale;
    float brightness;
    float saturation;
    std::uint32_t pattern;
    std::uint32_t encode_srgb;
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
    float gamma;
    float black;
    std::uint32_t is_matched;
    std::uint32_t is_blended;
    float scan_level;
    std::array<float, 2> grid_cells;
    std::uint32_t shows_name;
    std::uint32_t view_count;
    std::array<std::array<float, 4>, limits::outputs> views;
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

/// The settings that place an output among the others.
void set_output(FinalBlock& block, const FinalPass::Inputs& inputs) {
    const warp::View& view = inputs.output.view;
    block.view_origin = in_floats(view.min);
    block.view_extent = in_floats(view.extent());
    const warp::ColorMatch& match = inputs.output.spec.match;
    std::ranges::transform(match.gain, block.gain.begin(), [](double gain) { return static_cast<float>(gain); });
    block.gamma = static_cast<float>(match.gamma.value_or(0));
    block.black = static_cast<float>(match.black);
    block.is_matched = match != warp::ColorMatch{} && !is_scan(inputs) ? 1U : 0U;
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
    made.target_encodes_srgb_ =
        target_format == WGPUTextureFormat_BGRA8UnormSrgb || target_format == WGPUTextureFormat_RGBA8UnormSrgb;
    made.lookup_ = LIMN_TRY(WarpLookup::create(device));
    made.blend_ = LIMN_TRY(BlendMap::create(device));
    made.light_layout_ = gpu::make_layout(device, {Slot::uniform, Slot::unfiltered_texture, Slot::texture,
                                                   Slot::texture, Slot::sampler, Slot::unfiltered_texture});
    const gpu::BindGroupLayout limit_layout = FlashLimit::result_layout(device);
    const gpu::BindGroupLayout keep_out_layout = KeepOut::layout(device);
    const std::string wgsl = fmt::format(
        "{}{}{}{}{}", text_of(shader_files, "grade.wgsl"), text_of(shader_files, "output_light.wgsl"),
        text_of(shader_files, "keep_out.wgsl"), text_of(shader_files, "final_pass.wgsl"), gpu::fullscreen_wgsl());
    made.pipeline_ = LIMN_TRY(
        gpu::make_pipeline(device, {.label = "final_pass.wgsl",
                                    .wgsl = wgsl,
                                    .layouts = {made.light_layout_.get(), limit_layout.get(), keep_out_layout.get()},
                                    .format = target_format}));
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
                     .encode_srgb = target_encodes_srgb_ ? 0U : 1U,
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
                     .scan_level = static_cast<float>(inputs.scan.level) / 255};
    set_output(block, inputs);
    settings_.write_one(block);

    const Limited& flashes = inputs.flashes;
    const bool is_limited = flashes.limit != nullptr && !is_scan(inputs);
    if (is_limited) LIMN_TRY(flashes.limit->judge(commands, light_group_, flashes.size, flashes.shown_at));

    const gpu::Pass pass = commands.begin_pass("final pass", target.view);
    pass.use(pipeline_);
    pass.bind(0, light_group_);
    pass.bind(1, is_limited ? flashes.limit->result() : no_flash_limit_);
    pass.bind(2, (inputs.keep_out != nullptr ? *inputs.keep_out : no_keep_out_).group());
    pass.draw(3);
    return {};
}

}  // namespace limn::render
