#include "media/container.hpp"

#include <cerrno>
#include <cstdio>
#include <mutex>
#include <span>

namespace limn::media {

void Container::free_io(AVIOContext** io) {
    av_free((*io)->buffer);
    avio_context_free(io);
}

Result<std::unique_ptr<Container>> Container::open(std::shared_ptr<const MediaFile> file, AVMediaType type) {
    static std::once_flag quieted;
    std::call_once(quieted, av_log_set_level, AV_LOG_QUIET);
    std::unique_ptr<Container> container(new Container);
    container->file_ = std::move(file);
    LIMN_TRY(container->start(type));
    return container;
}

Result<> Container::start(AVMediaType type) {
    constexpr int buffer_bytes = 32768;
    const auto read_bytes = [](void* opaque, std::uint8_t* bytes, int max) -> int {
        auto& self = *static_cast<Container*>(opaque);
        const auto count = self.file_->read_at(self.offset_, std::span(reinterpret_cast<char*>(bytes), max));
        if (!count) return AVERROR(EIO);
        self.offset_ += static_cast<std::int64_t>(*count);
        return *count > 0 ? static_cast<int>(*count) : AVERROR_EOF;
    };
    const auto move_to = [](void* opaque, std::int64_t offset, int whence) -> std::int64_t {
        auto& self = *static_cast<Container*>(opaque);
        if (whence == AVSEEK_SIZE) return static_cast<std::int64_t>(self.file_->bytes());
        return whence == SEEK_SET && offset >= 0 ? self.offset_ = offset : AVERROR(EINVAL);
    };
    io_.reset(avio_alloc_context(static_cast<std::uint8_t*>(av_malloc(buffer_bytes)), buffer_bytes, 0, this, read_bytes,
                                 nullptr, move_to));
    AVFormatContext* format = avformat_alloc_context();
    format->pb = io_.get();
    format->protocol_whitelist = av_strdup("none");
    LIMN_TRY(checked(avformat_open_input(&format, "", nullptr, nullptr),
                     "is cut off, or is no kind of media that limn knows"));
    format_.reset(format);

    LIMN_TRY(checked(avformat_find_stream_info(format, nullptr), "cannot be read"));
    stream_ = av_find_best_stream(format, type, -1, -1, nullptr, 0);
    if (stream_ < 0) return fail(Code::invalid, "has no {}", av_get_media_type_string(type));
    for (AVStream* other : std::span(format->streams, format->nb_streams)) {
        if (other->index != stream_) other->discard = AVDISCARD_ALL;
    }
    return {};
}

Result<const AVPacket*> Container::read() {
    do {
        av_packet_unref(packet_.get());
        const int status = av_read_frame(format_.get(), packet_.get());
        if (status == AVERROR_EOF) return nullptr;
        LIMN_TRY(checked(status, "cannot be read"));
    } while (packet_->stream_index != stream_);
    return packet_.get();
}

Result<> Container::seek(std::int64_t time) {
    return checked(av_seek_frame(format_.get(), stream_, time, AVSEEK_FLAG_BACKWARD), "cannot seek in it");
}

Result<bool> Container::decode(AVCodecContext& codec, AVFrame& frame) {
    while (true) {
        const int status = avcodec_receive_frame(&codec, &frame);
        if (status == AVERROR_EOF) return false;
        if (status != AVERROR(EAGAIN)) return checked(status, "is damaged").transform([] { return true; });
        LIMN_TRY(checked(avcodec_send_packet(&codec, LIMN_TRY(read())), "is damaged"));
    }
}

}  // namespace limn::media
