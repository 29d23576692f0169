#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "formats/media_file.hpp"
#include "media/ffmpeg.hpp"

namespace limn::media {

/// Reads the packets of one stream of a file. It reaches nothing else, whatever the file refers to.
class Container {
public:
    /// With no `stream_id`, it reads the main stream of this type. With one, it reads that track of an animated HEIF.
    [[nodiscard]] static Result<std::unique_ptr<Container>> open(std::shared_ptr<const MediaFile> file,
                                                                 AVMediaType type, std::optional<int> stream_id = {});
    /// For a picture in memory, which must outlive it. It decodes nothing, and read() gives every stream's packets.
    [[nodiscard]] static Result<std::unique_ptr<Container>> open_picture(std::string_view bytes);

    /// When the last packet of any stream ends, in seconds. It reads the whole file.
    [[nodiscard]] static Result<double> end_of_streams(std::shared_ptr<const MediaFile> file);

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
    [[nodiscard]] Result<std::size_t> read_at(std::uint64_t offset, std::span<char> out) const;
    Result<> read_header();
    Result<> choose_stream(AVMediaType type, std::optional<int> id);

    /// It reads one of these two.
    std::shared_ptr<const MediaFile> file_;
    std::string_view memory_;
    std::int64_t offset_ = 0;
    Owned<AVIOContext, free_io> io_;
    Owned<AVFormatContext, avformat_close_input> format_;
    int stream_ = -1;
    Packet packet_{av_packet_alloc()};
};

}  // namespace limn::media
