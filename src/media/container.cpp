#include "media/container.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <span>
#include <vector>

namespace limn::media {
namespace {

/// TGA has no signature, so FFmpeg knows it only by its extension. A header that makes sense has to serve.
bool is_tga_header(const std::array<char, 18>& head) {
    const int type = head[2] & ~8;  // 8 is for run-length encoding.
    const auto is_depth = [](char bits) { return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32; };
    const auto is_zero = [&](int at) { return head[at] == 0 && head[at + 1] == 0; };
    const bool has_palette = head[1] == 1 && type == 1 && is_depth(head[7]);
    const bool has_none = head[1] == 0 && (type == 2 || type == 3) && is_zero(3) && is_zero(5);
    return (has_palette || has_none) && !is_zero(12) && !is_zero(14) && is_depth(head[16]);
}

}  // namespace

void Container::free_io(AVIOContext** io) {
    av_free((*io)->buffer);
    avio_context_free(io);
}

Result<std::unique_ptr<Container>> Container::open(std::shared_ptr<const MediaFile> file, AVMediaType type,
                                                   std::optional<int> stream_id) {
    std::unique_ptr<Container> container(new Container);
    container->file_ = std::move(file);
    LIMN_TRY(container->read_header());
    LIMN_TRY(container->choose_stream(type, stream_id));
    return container;
}

Result<std::unique_ptr<Container>> Container::open_picture(std::string_view bytes) {
    std::unique_ptr<Container> container(new Container);
    container->memory_ = bytes;
    LIMN_TRY(container->read_header());
    return container;
}

Result<double> Container::end_of_streams(std::shared_ptr<const MediaFile> file) {
    Container container;
    container.file_ = std::move(file);
    LIMN_TRY(container.read_header());
    double end_s = 0;
    while (const AVPacket* packet = LIMN_TRY(container.read())) {
        // An unknown time is the lowest number.
        const std::int64_t end = av_sat_add64(std::max(packet->pts, packet->dts), packet->duration);
        const double unit_s = av_q2d(container.format_->streams[packet->stream_index]->time_base);
        end_s = std::max(end_s, static_cast<double>(end) * unit_s);
    }
    return end_s;
}

Result<std::size_t> Container::read_at(std::uint64_t offset, std::span<char> out) const {
    if (file_) return file_->read_at(offset, out);
    return offset < memory_.size() ? memory_.copy(out.data(), out.size(), offset) : 0;
}

Result<> Container::read_header() {
    constexpr int buffer_bytes = 32768;
    const auto read_bytes = [](void* opaque, std::uint8_t* bytes, int max) -> int {
        auto& self = *static_cast<Container*>(opaque);
        const auto count = self.read_at(self.offset_, std::span(reinterpret_cast<char*>(bytes), max));
        if (!count) return AVERROR(EIO);
        self.offset_ += static_cast<std::int64_t>(*count);
        return *count > 0 ? static_cast<int>(*count) : AVERROR_EOF;
    };
    const auto move_to = [](void* opaque, std::int64_t offset, int whence) -> std::int64_t {
        auto& self = *static_cast<Container*>(opaque);
        if (whence == AVSEEK_SIZE)
            return static_cast<std::int64_t>(self.file_ ? self.file_->bytes() : self.memory_.size());
        return whence == SEEK_SET && offset >= 0 ? self.offset_ = offset : AVERROR(EINVAL);
    };
    take_over_log();
    std::array<char, 18> head{};
    if (LIMN_TRY(read_at(0, head)) == 0) return fail(Code::invalid, "is empty");
    io_.reset(avio_alloc_context(static_cast<std::uint8_t*>(av_malloc(buffer_bytes)), buffer_bytes, 0, this, read_bytes,
                                 nullptr, move_to));
    AVFormatContext* format = avformat_alloc_context();
    format->pb = io_.get();
    format->protocol_whitelist = av_strdup("none");
    if (is_tga_header(head)) {
        format->iformat = av_find_input_format("image2pipe");
        format->video_codec_id = AV_CODEC_ID_TARGA;
    }
    LIMN_TRY(checked(avformat_open_input(&format, "", nullptr, nullptr),
                     "is cut off, or is no kind of media that limn knows"));
    format_.reset(format);
    return {};
}

Result<> Container::choose_stream(AVMediaType type, std::optional<int> id) {
    // Finding out about the streams decodes a picture of each.
    std::vector<AVDictionary*> options(format_->nb_streams);
    for (AVDictionary*& each : options) av_dict_set_int(&each, "max_pixels", max_decoded_pixels, 0);
    const int status = avformat_find_stream_info(format_.get(), options.data());
    for (AVDictionary*& each : options) av_dict_free(&each);
    if (const Result<> size = check_refused_size(); !size && type == AVMEDIA_TYPE_VIDEO) return size;
    LIMN_TRY(checked(status, "cannot be read"));

    stream_ = av_find_best_stream(format_.get(), type, -1, -1, nullptr, 0);
    if (stream_ < 0) return fail(Code::invalid, "has no {}", av_get_media_type_string(type));
    const std::span streams(format_->streams, format_->nb_streams);
    // An animated AVIF or HEIC also holds its first frame as a still.
    const auto animation = std::ranges::find_if(streams, [&](const AVStream* other) {
        return other->codecpar->codec_type == type && other->nb_frames > 1 && other->id == id.value_or(other->id);
    });
    if (id && animation == streams.end()) return fail(Code::invalid, "has no track {}", *id);
    if ((id || stream().nb_frames == 1) && animation != streams.end()) stream_ = (*animation)->index;
    for (AVStream* other : streams) {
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
    } while (stream_ >= 0 && packet_->stream_index != stream_);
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
        const AVPacket* packet = LIMN_TRY(read());
        // An empty packet repeats the frame before it, and a decoder would take it for the end.
        if (packet == nullptr || packet->size > 0) LIMN_TRY(checked(avcodec_send_packet(&codec, packet), "is damaged"));
    }
}

}  // namespace limn::media
