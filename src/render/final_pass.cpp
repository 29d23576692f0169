#include "render/final_pass.hpp"

#include <algorithm>
#include <array>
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
};

}  // namespace

Result<FinalPass> FinalPass::create(gpu::Device& device, WGPUTextureFormat target_format) {
    using gpu::Slot;
    FinalPass made;
    made.device_ = &device;
    made.target_encodes_srgb_ =
        target_format == WGPUTextureFormat_BGRA8UnormSrgb || target_format == WGPUTextureFormat_RGBA8UnormSrgb;
    made.lookup_ = LIMN_TRY(WarpLookup::create(device));
    made.light_layout_ = gpu::make_layout(
        device, {Slot::uniform, Slot::unfiltered_texture, Slot::texture, Slot::texture, Slot::sampler});
    const gpu::BindGroupLayout limit_layout = FlashLimit::result_layout(device);
    const gpu::BindGroupLayout keep_out_layout = KeepOut::layout(device);
    const std::string wgsl =
        fmt::format("{}{}{}{}", text_of(shader_files, "output_light.wgsl"), text_of(shader_files, "keep_out.wgsl"),
                    text_of(shader_files, "final_pass.wgsl"), gpu::fullscreen_wgsl());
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
    LIMN_TRY(lookup_.update(commands, inputs.warp, target.size));
    const std::array textures{lookup_.texture(), inputs.composite,
                              inputs.incoming != nullptr ? *inputs.incoming : inputs.composite};
    if (bound_ != textures) {
        light_group_ = LIMN_TRY(gpu::make_bind_group(*device_, light_layout_,
                                                     {settings_, *textures[0], *textures[1], *textures[2], sampler_}));
        bound_ = textures;
    }

    const warp::Alignment& alignment = inputs.warp.alignment();
    Color background = parse_hex_color(alignment.background).value_or(Color{});
    std::ranges::transform(background, background.begin(), srgb_to_linear);
    const Uv scale = warp::fit_scale(alignment.fit, inputs.composite->size(), target.size);
    settings_.write_one(
        FinalBlock{.background = background,
                   .size = {static_cast<float>(target.size.width), static_cast<float>(target.size.height)},
                   .fit_scale = {static_cast<float>(scale.u), static_cast<float>(scale.v)},
                   .brightness = static_cast<float>(inputs.masters.brightness),
                   .saturation = static_cast<float>(inputs.masters.saturation),
                   .pattern = std::to_underlying(inputs.pattern),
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
                   .has_keep_out = inputs.keep_out != nullptr ? 1U : 0U});

    const Limited& flashes = inputs.flashes;
    const bool is_limited = flashes.limit != nullptr && inputs.scan.kind == warp::ScanPattern::Kind::none;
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
