#include "media/ffmpeg.hpp"

extern "C" {
#include <libavutil/pixdesc.h>
}

#include <algorithm>
#include <array>
#include <cstdarg>
#include <mutex>
#include <thread>
#include <utility>

namespace limn::media {
namespace {

thread_local std::array<std::int64_t, 2> refused_size{1, 1};

/// A decoder that refuses a size says so only in the log, as "Picture size %ux%u ...".
void note_refused_size(void* /*source*/, int /*level*/, const char* format, std::va_list values) {
    if (!std::string_view(format).starts_with("Picture size %ux%u")) return;
    const std::int64_t width = va_arg(values, unsigned);
    const std::int64_t height = va_arg(values, unsigned);
    if (width > 0 && height > 0) refused_size = {width, height};
}

/// FFmpeg's own VP8 and VP9 decoders leave out the alpha that WebM keeps beside each frame.
const AVCodec* decoder_for(const AVStream& stream) {
    const AVDictionaryEntry* alpha = av_dict_get(stream.metadata, "alpha_mode", nullptr, 0);
    const AVCodecID id = stream.codecpar->codec_id;
    if (alpha != nullptr && std::string_view(alpha->value) == "1") {
        if (id == AV_CODEC_ID_VP8) return avcodec_find_decoder_by_name("libvpx");
        if (id == AV_CODEC_ID_VP9) return avcodec_find_decoder_by_name("libvpx-vp9");
    }
    return avcodec_find_decoder(id);
}

/// By default FFmpeg takes the last format that is offered, which for HEVC is the one without alpha.
AVPixelFormat first_software_format(AVCodecContext* /*codec*/, const AVPixelFormat* offered) {
    while (*offered != AV_PIX_FMT_NONE && (av_pix_fmt_desc_get(*offered)->flags & AV_PIX_FMT_FLAG_HWACCEL) != 0)
        ++offered;
    return *offered;
}

std::string codec_name(const AVCodecParameters& codec) {
    std::array<char, AV_FOURCC_MAX_STRING_SIZE> tag{};
    return codec.codec_id != AV_CODEC_ID_NONE ? avcodec_get_name(codec.codec_id)
                                              : av_fourcc_make_string(tag.data(), codec.codec_tag);
}

}  // namespace

void take_over_log() {
    static std::once_flag taken;
    std::call_once(taken, av_log_set_callback, note_refused_size);
}

Result<> check_refused_size() {
    const auto [width, height] = std::exchange(refused_size, {1, 1});
    return check_picture_size(width, height);
}

Result<> checked(int status, std::string_view what) {
    const Result<> size = check_refused_size();
    if (status >= 0) return {};
    LIMN_TRY(size);
    std::array<char, AV_ERROR_MAX_STRING_SIZE> cause{};
    av_strerror(status, cause.data(), cause.size());
    return fail(Code::invalid, "{}: {}", what, cause.data());
}

Result<Codec> open_decoder(const AVStream& stream, unsigned max_threads) {
    const AVCodec* decoder = decoder_for(stream);
    if (decoder == nullptr) return fail(Code::invalid, "its codec ({}) is not supported", codec_name(*stream.codecpar));
    Codec codec(avcodec_alloc_context3(decoder));
    LIMN_TRY(checked(avcodec_parameters_to_context(codec.get(), stream.codecpar), "cannot decode it"));
    codec->pkt_timebase = stream.time_base;
    codec->max_pixels = max_decoded_pixels;
    codec->get_format = first_software_format;
    codec->thread_count = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, max_threads));
    LIMN_TRY(checked(avcodec_open2(codec.get(), decoder, nullptr), "cannot decode it"));
    return codec;
}

}  // namespace limn::media
