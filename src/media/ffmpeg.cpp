#include "media/ffmpeg.hpp"

#include <algorithm>
#include <array>
#include <thread>

namespace limn::media {

Result<> checked(int status, std::string_view what) {
    if (status >= 0) return {};
    std::array<char, AV_ERROR_MAX_STRING_SIZE> cause{};
    av_strerror(status, cause.data(), cause.size());
    return fail(Code::invalid, "{}: {}", what, cause.data());
}

Result<Codec> open_decoder(const AVStream& stream) {
    // Each thread is one more frame to decode before the first comes out, which a loop has to wait for.
    constexpr unsigned max_threads = 4;
    const AVCodec* decoder = avcodec_find_decoder(stream.codecpar->codec_id);
    if (decoder == nullptr)
        return fail(Code::invalid, "its codec ({}) is not supported", avcodec_get_name(stream.codecpar->codec_id));
    Codec codec(avcodec_alloc_context3(decoder));
    LIMN_TRY(checked(avcodec_parameters_to_context(codec.get(), stream.codecpar), "cannot decode it"));
    codec->pkt_timebase = stream.time_base;
    codec->thread_count = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, max_threads));
    LIMN_TRY(checked(avcodec_open2(codec.get(), decoder, nullptr), "cannot decode it"));
    return codec;
}

}  // namespace limn::media
