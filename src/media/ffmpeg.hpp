#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

#include <memory>
#include <string_view>

#include "base/error.hpp"
#include "formats/picture_file.hpp"

/// What the files of this folder share of FFmpeg. No header outside it includes this one.
namespace limn::media {

/// FFmpeg frees its objects through a pointer to their pointer.
template <auto release>
struct Freer {
    template <class T>
    void operator()(T* object) const {
        release(&object);
    }
};
template <class T, auto release>
using Owned = std::unique_ptr<T, Freer<release>>;

using Frame = Owned<AVFrame, av_frame_free>;
using Packet = Owned<AVPacket, av_packet_free>;
using Codec = Owned<AVCodecContext, avcodec_free_context>;

/// The most that a decoder may allocate for. FFmpeg counts the padding of rows, so it is a little over the limit.
inline constexpr std::int64_t max_decoded_pixels = max_picture_pixels + (max_picture_pixels / 64);

/// Silences FFmpeg's log. Call it before anything else of FFmpeg.
void take_over_log();
/// Fails if FFmpeg has refused a picture for its size, on this thread, since the last call.
[[nodiscard]] Result<> check_refused_size();

/// A status below 0 is the error "<what>: <cause>".
[[nodiscard]] Result<> checked(int status, std::string_view what);

/// Each thread is one more frame to decode before the first comes out, which a loop has to wait for.
[[nodiscard]] Result<Codec> open_decoder(const AVStream& stream, unsigned max_threads = 4);

}  // namespace limn::media
