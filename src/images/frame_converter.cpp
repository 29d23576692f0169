#include "images/frame_converter.hpp"

#include <algorithm>
#include <utility>

#include "formats/exif.hpp"
#include "gpu/filter.hpp"
#include "gpu/pipeline.hpp"
#include "images/shader_files.hpp"

namespace limn::images {
namespace {

/// Conversion in convert_frame.wgsl.
struct ConversionBlock {
    using Rows = std::array<std::array<float, 4>, 3>;

    Rows to_rgb{};
    Rows gamut{};
    std::array<float, 3> black{};
    float opaque = 1;
    std::array<float, 2> size{};
    std::array<float, 2> shown_size{};
    std::array<float, 2> subsampling{};
    std::array<float, 2> chroma_origin{};
    std::array<float, 2> mirrors{};
    float swaps_axes = 0;
    float peak = 1;
};

ConversionBlock block_for(const Clip::Format& format) {
    const auto floats = [](Size size) {
        return std::array{static_cast<float>(size.width), static_cast<float>(size.height)};
    };
    const PlaneFormat& planes = format.planes;
    const Turn turn(format.orientation);
    ConversionBlock block{.black = planes.black,
                          .opaque = planes.opaque,
                          .size = floats(format.size),
                          .shown_size = floats(format.shown_size()),
                          .subsampling = floats(planes.subsampling),
                          .chroma_origin = planes.chroma_origin,
                          .mirrors = {turn.mirrors_x ? 1.0F : 0.0F, turn.mirrors_y ? 1.0F : 0.0F},
                          .swaps_axes = turn.swaps_axes ? 1.0F : 0.0F,
                          .peak = planes.space.peak};
    for (std::size_t row = 0; row < 3; ++row) {
        std::ranges::copy(planes.to_rgb[row], block.to_rgb[row].begin());
        std::ranges::copy(planes.space.gamut[row], block.gamut[row].begin());
    }
    return block;
}

/// What chooses the shader's branches is constant, so that each kind of video pays only for its own.
std::string constants_for(const Clip::Format& format) {
    const PlaneFormat& planes = format.planes;
    return fmt::format(
        "const texels = {}u; const sample_type = {}u; const transfer = {}u; const fields = {}u; const has_color = {};\n"
        "const has_alpha = {}; const is_premultiplied = {}; const is_stretched = {};\n"
        "const white_nits = {:.1f}; const knee = {:.3f};\n",
        std::to_underlying(format.texels), std::to_underlying(planes.sample), std::to_underlying(planes.space.transfer),
        std::to_underlying(planes.fields), planes.has_color, planes.has_alpha, planes.is_premultiplied,
        format.pixel_aspect != 1, ColorSpace::white_nits, ColorSpace::knee);
}

}  // namespace

PlaneSpecs plane_specs(const Clip::Format& format) {
    constexpr std::string_view label = "a clip";
    if (format.texels != Clip::Texels::planes) {
        constexpr std::array by_texels{WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_BC1RGBAUnormSrgb,
                                       WGPUTextureFormat_BC3RGBAUnormSrgb, WGPUTextureFormat_BC3RGBAUnorm,
                                       WGPUTextureFormat_BC7RGBAUnormSrgb};
        return {gpu::TextureSpec{label, format.stored_size(), by_texels[std::to_underlying(format.texels)]}};
    }
    // Not every GPU can filter 16-bit integers or 32-bit floats, so the shader puts those together from bytes.
    constexpr std::array by_sample{WGPUTextureFormat_R8Unorm, WGPUTextureFormat_RG8Unorm, WGPUTextureFormat_R16Float,
                                   WGPUTextureFormat_RGBA8Unorm};
    const gpu::TextureSpec whole{label, format.size, by_sample[std::to_underlying(format.planes.sample)]};
    const auto [across, down] = format.planes.subsampling;
    const Size chroma{(format.size.width + across - 1) / across, (format.size.height + down - 1) / down};
    PlaneSpecs specs{whole};
    if (format.planes.has_color) specs[1] = specs[2] = gpu::TextureSpec{label, chroma, whole.format};
    if (format.planes.has_alpha) specs[3] = whole;
    return specs;
}

bool FrameConverter::is_needed(const Clip::Format& format) {
    return format.texels == Clip::Texels::planes || format.orientation != 1 || format.shown_size() != format.size;
}

Result<FrameConverter> FrameConverter::create(const render::FeedContext& context, const Clip::Format& format) {
    using gpu::Slot;
    gpu::Device& device = context.device;
    FrameConverter made;
    made.shown_size_ = format.shown_size();
    // Floats may hold light above 1.
    if (format.planes.is_float()) made.target_format_ = WGPUTextureFormat_RGBA16Float;
    const PlaneSpecs specs = plane_specs(format);
    for (std::size_t index = 0; index < specs.size(); ++index) {
        if (specs[index].size.area() > 0) made.planes_[index] = LIMN_TRY(gpu::Texture::create(device, specs[index]));
    }
    made.numbers_ = LIMN_TRY(gpu::Buffer::create(device, "a clip", WGPUBufferUsage_Uniform, sizeof(ConversionBlock)));
    made.numbers_.write_one(block_for(format));

    const gpu::BindGroupLayout layout = gpu::make_layout(
        device, {Slot::uniform, Slot::sampler, Slot::texture, Slot::texture, Slot::texture, Slot::texture});
    const auto bound = [&](std::size_t index) {
        return gpu::Bound(made.planes_[specs[index].size.area() > 0 ? index : 0]);
    };
    made.group_ = LIMN_TRY(gpu::make_bind_group(
        device, layout, {made.numbers_, gpu::linear_sampler(device), bound(0), bound(1), bound(2), bound(3)}));
    const std::string constants = constants_for(format);
    const auto compile = [&]() -> Result<std::shared_ptr<gpu::Pipeline>> {
        const std::string wgsl =
            fmt::format("{}{}{}", constants, text_of(shader_files, "convert_frame.wgsl"), gpu::fullscreen_wgsl());
        const gpu::PipelineSpec spec{
            .label = "a clip", .wgsl = wgsl, .layouts = {layout.get()}, .format = made.target_format_};
        return std::make_shared<gpu::Pipeline>(LIMN_TRY(gpu::make_pipeline(device, spec)));
    };
    made.pipeline_ = LIMN_TRY(context.shared<gpu::Pipeline>(constants, compile));

    // Some drivers finish compiling at the first draw, which must not be the render thread's.
    const gpu::Texture pixel =
        LIMN_TRY(gpu::Texture::create(device, {.label = "warm-up", .size = {1, 1}, .format = made.target_format_}));
    gpu::Commands commands(device);
    made.draw(commands, pixel);
    LIMN_TRY(commands.submit());
    return made;
}

Result<gpu::Picture> FrameConverter::make_target(gpu::Device& device) const {
    return gpu::Picture::create(device, "a clip", shown_size_, target_format_);
}

void FrameConverter::draw(gpu::Commands& commands, const gpu::Texture& target) const {
    const gpu::Pass pass = commands.begin_pass("a clip", target.view());
    pass.use(*pipeline_);
    pass.bind(0, group_);
    pass.draw(3);
}

}  // namespace limn::images
