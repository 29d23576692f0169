#include "media/hap_clip.hpp"

#include <utility>

#include "media/frame_format.hpp"
#include "media/hap_frame.hpp"

namespace limn::media {

std::optional<Clip::Texels> HapClip::texels_of(const AVStream& stream) {
    switch (stream.codecpar->codec_tag) {
        case MKTAG('H', 'a', 'p', '1'): return Texels::bc1;
        case MKTAG('H', 'a', 'p', '5'): return Texels::bc3;
        case MKTAG('H', 'a', 'p', 'Y'): return Texels::bc3_ycocg;
        case MKTAG('H', 'a', 'p', '7'): return Texels::bc7;
        default: return std::nullopt;
    }
}

HapClip::HapClip(std::unique_ptr<Container> container, FrameIndex frame_index, Texels texels)
    : container_(std::move(container)), frame_index_(std::move(frame_index)) {
    format = frame_index_.format;
    format.size = {container_->stream().codecpar->width, container_->stream().codecpar->height};
    format.texels = texels;
    read_geometry(container_->stream(), nullptr, format);
    blocks_.resize(format.block_bytes());
}

Result<Planes> HapClip::frame(std::size_t index) {
    const std::int64_t stamp = frame_index_.stamps[index];
    if (std::exchange(next_, std::nullopt) != index) LIMN_TRY(container_->seek(stamp));
    const AVPacket* packet = LIMN_TRY(container_->read());
    // Not every container seeks to the very frame.
    while (packet != nullptr && packet->pts != AV_NOPTS_VALUE && packet->pts < stamp)
        packet = LIMN_TRY(container_->read());
    if (packet == nullptr) return fail(Code::invalid, "is missing");
    next_ = index + 1;
    LIMN_TRY(unpack_hap({packet->data, static_cast<std::size_t>(packet->size)}, format.texels, blocks_));
    const int block_rows = format.stored_size().height / 4;
    return Planes{{{blocks_.data(), std::ssize(blocks_) / block_rows}}};
}

}  // namespace limn::media
