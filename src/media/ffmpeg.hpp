#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

#include <memory>
#include <string_view>

#include "base/error.hpp"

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

/// A status below 0 is the error "<what>: <cause>".
[[nodiscard]] Result<> checked(int status, std::string_view what);

[[nodiscard]] Result<Codec> open_decoder(const AVStream& stream);

}  // namespace limn::media
