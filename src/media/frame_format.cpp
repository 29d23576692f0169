#include "media/frame_format.hpp"

extern "C" {
#include <libavutil/csp.h>
#include <libavutil/mastering_display_metadata.h>
#include <libavutil/pixdesc.h>
}

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>

#include "formats/exif.hpp"

namespace limn::media {
namespace {

const AVPixFmtDescriptor& layout_of(const AVFrame& frame) {
    return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
}

bool has_flag(const AVFrame& frame, std::uint64_t flags) {
    return (layout_of(frame).flags & flags) != 0;
}

bool is_ycbcr(const AVFrame& frame) {
    return layout_of(frame).nb_components >= 3 && !has_flag(frame, AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_XYZ);
}

bool is_hdr(const AVFrame& frame) {
    return frame.color_trc == AVCOL_TRC_SMPTE2084 || frame.color_trc == AVCOL_TRC_ARIB_STD_B67;
}

/// What the file says of its brightest pixel, or else of the display that it was graded on, or else all that PQ holds.
double pq_peak_nits(const AVFrame& frame) {
    if (const AVFrameSideData* data = av_frame_get_side_data(&frame, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL)) {
        const auto& content = *reinterpret_cast<const AVContentLightMetadata*>(data->data);
        if (content.MaxCLL > 0) return content.MaxCLL;
    }
    if (const AVFrameSideData* data = av_frame_get_side_data(&frame, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA)) {
        const auto& display = *reinterpret_cast<const AVMasteringDisplayMetadata*>(data->data);
        if (display.has_luminance != 0 && av_q2d(display.max_luminance) > 1) return av_q2d(display.max_luminance);
    }
    return 10000;
}

/// Players show the primaries of SD video as sRGB's, which they nearly are.
ColorMatrix gamut_of(const AVFrame& frame) {
    constexpr ColorMatrix from_bt2020{
        {{1.66049F, -0.58764F, -0.07285F}, {-0.12455F, 1.13290F, -0.00835F}, {-0.01815F, -0.10058F, 1.11873F}}};
    constexpr ColorMatrix from_p3{
        {{1.22494F, -0.22494F, 0}, {-0.04206F, 1.04206F, 0}, {-0.01964F, -0.07864F, 1.09828F}}};
    switch (frame.color_primaries) {
        case AVCOL_PRI_BT2020: return from_bt2020;
        case AVCOL_PRI_SMPTE431:
        case AVCOL_PRI_SMPTE432: return from_p3;
        case AVCOL_PRI_UNSPECIFIED: return is_hdr(frame) ? from_bt2020 : identity_matrix;
        default: return identity_matrix;
    }
}

/// From Y in 0..1, and Cb and Cr in -0.5..0.5.
ColorMatrix ycbcr_to_rgb(AVColorSpace matrix) {
    if (matrix == AVCOL_SPC_YCGCO) return {{{1, -1, 1}, {1, 1, 0}, {1, -1, -1}}};
    const AVLumaCoefficients& luma = *av_csp_luma_coeffs_from_avcsp(matrix);
    const auto red = static_cast<float>(av_q2d(luma.cr));
    const auto blue = static_cast<float>(av_q2d(luma.cb));
    const float green = 1 - red - blue;
    return {{{1, 0, 2 * (1 - red)},
             {1, -2 * blue * (1 - blue) / green, -2 * red * (1 - red) / green},
             {1, 2 * (1 - blue), 0}}};
}

void read_levels(const AVFrame& frame, PlaneFormat& format) {
    const int depth = layout_of(frame).comp[0].depth;
    const float step = std::ldexp(1.0F, depth - 8);
    const bool is_limited = frame.color_range == AVCOL_RANGE_MPEG && !format.is_float();
    format.opaque = format.is_float() ? 1 : std::ldexp(1.0F, depth) - 1;
    format.black.fill(is_limited ? 16 * step : 0);
    std::array<float, 3> ranges{};
    ranges.fill(is_limited ? 219 * step : format.opaque);
    if (is_ycbcr(frame)) {
        format.to_rgb = ycbcr_to_rgb(frame.colorspace);
        format.black[1] = format.black[2] = 128 * step;
        if (is_limited) ranges[1] = ranges[2] = 224 * step;
    }
    for (auto& row : format.to_rgb) std::ranges::transform(row, ranges, row.begin(), std::divides());
}

void read_chroma_layout(const AVFrame& frame, PlaneFormat& format) {
    format.subsampling = {1 << layout_of(frame).log2_chroma_w, 1 << layout_of(frame).log2_chroma_h};
    // In 256ths of the way from the first pixel that a sample stands for to the last. The default is MPEG's or JPEG's.
    int x = frame.color_range == AVCOL_RANGE_MPEG ? 0 : 128;
    int y = 128;
    av_chroma_location_enum_to_pos(&x, &y, frame.chroma_location);
    format.chroma_origin = {0.5F + (static_cast<float>(x * (format.subsampling.width - 1)) / 256),
                            0.5F + (static_cast<float>(y * (format.subsampling.height - 1)) / 256)};
}

}  // namespace

int orientation_of(const std::uint8_t* display_matrix) {
    // A stored pixel at (x, y) is shown at (a x + c y, b x + d y).
    std::array<std::int32_t, 5> matrix{};
    std::memcpy(matrix.data(), display_matrix, sizeof matrix);
    const auto [a, b, unused, c, d] = matrix;
    const bool swaps_axes = std::llabs(b) > std::llabs(a);
    for (int orientation = 2; orientation <= 8; ++orientation) {
        const Turn turn(orientation);
        if (turn.swaps_axes == swaps_axes && turn.mirrors_x == ((swaps_axes ? b : a) < 0) &&
            turn.mirrors_y == ((swaps_axes ? c : d) < 0))
            return orientation;
    }
    return 1;
}

void read_geometry(AVStream& stream, AVFrame* first, Clip::Format& format) {
    const AVCodecParameters& codec = *stream.codecpar;
    const AVPacketSideData* of_stream =
        av_packet_side_data_get(codec.coded_side_data, codec.nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    const AVFrameSideData* of_frame =
        first != nullptr ? av_frame_get_side_data(first, AV_FRAME_DATA_DISPLAYMATRIX) : nullptr;
    if (of_frame != nullptr) format.orientation = orientation_of(of_frame->data);
    if (of_stream != nullptr) format.orientation = orientation_of(of_stream->data);
    // Past 100:1 it is a damaged header.
    const double aspect = av_q2d(av_guess_sample_aspect_ratio(nullptr, &stream, first));
    format.pixel_aspect = aspect > 0.01 && aspect < 100 ? aspect : 1;
}

void tag_untagged(AVFrame& frame, bool is_video) {
    if (frame.color_range == AVCOL_RANGE_UNSPECIFIED || has_flag(frame, AV_PIX_FMT_FLAG_RGB)) {
        const bool is_jpeg = std::string_view(layout_of(frame).name).starts_with("yuvj");
        frame.color_range = is_ycbcr(frame) && !is_jpeg ? AVCOL_RANGE_MPEG : AVCOL_RANGE_JPEG;
    }
    if (!is_ycbcr(frame)) return;
    if (frame.colorspace != AVCOL_SPC_RGB && av_csp_luma_coeffs_from_avcsp(frame.colorspace) != nullptr) return;
    if (is_hdr(frame) || frame.color_primaries == AVCOL_PRI_BT2020) {
        frame.colorspace = AVCOL_SPC_BT2020_NCL;
    } else {
        const bool is_hd = is_video && (frame.width >= 1280 || frame.height > 576);
        frame.colorspace = is_hd ? AVCOL_SPC_BT709 : AVCOL_SPC_SMPTE170M;
    }
}

ColorSpace color_space_of(const AVFrame& frame, AVCodecID codec) {
    using Transfer = ColorSpace::Transfer;
    ColorSpace space{.gamut = gamut_of(frame)};
    // FFmpeg tags every DPX file that it writes as linear, whatever it holds.
    const bool says_linear = frame.color_trc == AVCOL_TRC_LINEAR && codec != AV_CODEC_ID_DPX;
    if (frame.color_trc == AVCOL_TRC_SMPTE2084) {
        space.transfer = Transfer::pq;
        space.peak = std::max(static_cast<float>(pq_peak_nits(frame)) / ColorSpace::white_nits, 1.0F);
    } else if (frame.color_trc == AVCOL_TRC_ARIB_STD_B67) {
        space.transfer = Transfer::hlg;
        space.peak = ColorSpace::hlg_peak_nits / ColorSpace::white_nits;
    } else if (says_linear || (frame.color_trc == AVCOL_TRC_UNSPECIFIED && has_flag(frame, AV_PIX_FMT_FLAG_FLOAT))) {
        space.transfer = Transfer::linear;
    }
    return space;
}

AVPixelFormat planar_format_for(const AVFrame& frame) {
    const AVPixFmtDescriptor& layout = layout_of(frame);
    const int depth = layout.comp[0].depth;
    const bool is_plain = !has_flag(frame, AV_PIX_FMT_FLAG_BE | AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_BAYER) &&
                          depth >= 8 && (depth <= 16 || has_flag(frame, AV_PIX_FMT_FLAG_FLOAT));
    const bool are_apart = std::ranges::all_of(std::span(layout.comp, layout.nb_components), [&](const auto& each) {
        return each.step == (depth + 7) / 8 && each.shift == 0;
    });
    if (is_plain && are_apart) return static_cast<AVPixelFormat>(frame.format);
    if (has_flag(frame, AV_PIX_FMT_FLAG_ALPHA)) return depth > 8 ? AV_PIX_FMT_GBRAP16LE : AV_PIX_FMT_GBRAP;
    return depth > 8 ? AV_PIX_FMT_GBRP16LE : AV_PIX_FMT_GBRP;
}

PlaneFormat plane_format_of(const AVFrame& frame) {
    using Sample = PlaneFormat::Sample;
    const int bytes = layout_of(frame).comp[0].step;
    PlaneFormat format{.sample = bytes == 1 ? Sample::u8 : Sample::u16,
                       .has_color = layout_of(frame).nb_components >= 3,
                       .has_alpha = has_flag(frame, AV_PIX_FMT_FLAG_ALPHA)};
    if (has_flag(frame, AV_PIX_FMT_FLAG_FLOAT)) format.sample = bytes == 2 ? Sample::f16 : Sample::f32;
    read_levels(frame, format);
    read_chroma_layout(frame, format);
    return format;
}

Planes planes_of(const AVFrame& frame) {
    const AVPixFmtDescriptor& layout = layout_of(frame);
    Planes planes;
    for (std::size_t index = 0; index < layout.nb_components; ++index) {
        const int plane = layout.comp[index].plane;
        planes[index] = {frame.data[plane], frame.linesize[plane]};
    }
    return planes;
}

Result<> Rescaler::convert(const AVFrame& from, AVFrame& to) {
    constexpr std::string_view failure = "has colours that cannot be converted";
    // swscale would otherwise refuse interlaced frames, and map tones in a way of its own.
    const Frame plain(av_frame_clone(&from));
    plain->flags &= ~AV_FRAME_FLAG_INTERLACED;
    plain->color_trc = AVCOL_TRC_UNSPECIFIED;
    plain->color_primaries = AVCOL_PRI_UNSPECIFIED;
    if (to.data[0] == nullptr) LIMN_TRY(checked(av_frame_get_buffer(&to, 0), failure));
    context_->flags = SWS_BILINEAR | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP | SWS_ACCURATE_RND;
    return checked(sws_scale_frame(context_.get(), &to, plain.get()), failure);
}

}  // namespace limn::media
