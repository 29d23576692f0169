#pragma once

#include <cstdint>
#include <memory>

#include "formats/media_file.hpp"
#include "media/ffmpeg.hpp"

namespace limn::media {

/// Reads the packets of one stream of a file. It reaches nothing else, whatever the file refers to.
class Container {
public:
    [[nodiscard]] static Result<std::unique_ptr<Container>> open(std::shared_ptr<const MediaFile> file,
                                                                 AVMediaType type);

    [[nodiscard]] const std::shared_ptr<const MediaFile>& file() const { return file_; }
    [[nodiscard]] const AVFormatContext& format() const { return *format_; }
    [[nodiscard]] AVStream& stream() const { return *format_->streams[stream_]; }

    /// Null at the end. Valid until the next call.
    [[nodiscard]] Result<const AVPacket*> read();
    /// To the last keyframe at or before this time, in the stream's units.
    [[nodiscard]] Result<> seek(std::int64_t time);
    /// Decodes as far as the next frame. False at the end.
    [[nodiscard]] Result<bool> decode(AVCodecContext& codec, AVFrame& frame);

private:
    static void free_io(AVIOContext** io);

    Container() = default;
    Result<> start(AVMediaType type);

    std::shared_ptr<const MediaFile> file_;
    std::int64_t offset_ = 0;
    Owned<AVIOContext, free_io> io_;
    Owned<AVFormatContext, avformat_close_input> format_;
    int stream_ = 0;
    Packet packet_{av_packet_alloc()};
};

}  // namespace limn::media
