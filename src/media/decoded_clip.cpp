#include "media/decoded_clip.hpp"

extern "C" {
#include <libavutil/display.h>
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#include <algorithm>
#include <cmath>
#include <list>
#include <optional>

#include "formats/exif.hpp"
#include "formats/image.hpp"

namespace limn::media {
namespace {

/// As an EXIF orientation. Phones store their videos on their side.
int orientation_of(const AVCodecParameters& codec) {
    const AVPacketSideData* matrix =
        av_packet_side_data_get(codec.coded_side_data, codec.nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    const double degrees =
        matrix != nullptr ? av_display_rotation_get(reinterpret_cast<const std::int32_t*>(matrix->data)) : 0;
    constexpr std::array by_quarter_turns_left{1, 8, 3, 6};
    return std::isfinite(degrees) ? by_quarter_turns_left[(std::lround(degrees / 90) + 4) % 4] : 1;
}

/// A decoder at one place in the video.
struct Head {
    std::unique_ptr<Container> container;
    Codec codec;
    /// The frame that it would give next, if that is known.
    std::optional<std::size_t> next;
    std::uint64_t last_used = 0;
};

class DecodedClip final : public Clip {
public:
    DecodedClip(Head first, FrameIndex frame_index, Size decoded_size)
        : frame_index_(std::move(frame_index)), orientation_(orientation_of(*first.container->stream().codecpar)) {
        format = frame_index_.format;
        format.size = orientation_ < 5 ? decoded_size : Size{decoded_size.height, decoded_size.width};
        converted_->width = decoded_size.width;
        converted_->height = decoded_size.height;
        converted_->format = AV_PIX_FMT_RGBA;
        heads_.push_back(std::move(first));
    }

    Result<std::span<const std::uint8_t>> frame(std::size_t index) override {
        Head& head = *LIMN_TRY(head_for(index));
        head.last_used = ++requests_;
        if (!can_reach(head, index)) LIMN_TRY(rewind(head, frame_index_.keyframe_before(index)));
        std::size_t next = std::exchange(head.next, std::nullopt).value_or(0);
        while (next <= index) {
            if (!LIMN_TRY(head.container->decode(*head.codec, *decoded_))) return fail(Code::invalid, "is missing");
            if (decoded_->pts == AV_NOPTS_VALUE) {
                ++next;
            } else if (decoded_->pts >= frame_index_.stamps.front()) {
                next = frame_index_.frame_stamped(decoded_->pts) + 1;
            }
        }
        head.next = next;
        LIMN_TRY(convert());
        return picture_.bytes;
    }

private:
    /// Without seeking. Going on a little way past a keyframe is quicker than starting again from it.
    [[nodiscard]] bool can_reach(const Head& head, std::size_t index) const {
        constexpr std::size_t a_little_way = 8;
        return head.next && *head.next <= index &&
               frame_index_.keyframe_before(index).frame <= *head.next + a_little_way;
    }

    /// Legs at different places in a video would otherwise make one decoder seek for every frame.
    Result<Head*> head_for(std::size_t index) {
        constexpr std::size_t max_heads = 3;
        constexpr std::uint64_t requests_until_idle = 16;
        Head& nearest = *std::ranges::max_element(
            heads_, {}, [&](const Head& head) { return can_reach(head, index) ? head.next : std::nullopt; });
        if (can_reach(nearest, index)) return &nearest;
        const auto is_idle = [&](const Head& head) {
            return !head.next || *head.next >= frame_index_.stamps.size() ||
                   requests_ - head.last_used > requests_until_idle;
        };
        if (const auto idle = std::ranges::find_if(heads_, is_idle); idle != heads_.end()) return &*idle;
        if (heads_.size() == max_heads) return &*std::ranges::min_element(heads_, {}, &Head::last_used);
        auto container = LIMN_TRY(Container::open(heads_.front().container->file(), AVMEDIA_TYPE_VIDEO));
        Codec codec = LIMN_TRY(open_decoder(container->stream()));
        return &heads_.emplace_back(std::move(container), std::move(codec));
    }

    static Result<> rewind(Head& head, const FrameIndex::Keyframe& to) {
        avcodec_flush_buffers(head.codec.get());
        head.next = to.frame;
        if (head.container->seek(to.seek_time)) return {};
        // Some formats can only be read from their start.
        head.next.reset();
        head.container = LIMN_TRY(Container::open(head.container->file(), AVMEDIA_TYPE_VIDEO));
        return {};
    }

    Result<> convert() {
        scaler_->flags = SWS_BILINEAR;
        LIMN_TRY(checked(sws_scale_frame(scaler_.get(), converted_.get(), decoded_.get()),
                         "has colours that cannot be converted"));
        const Size size{converted_->width, converted_->height};
        if (picture_.size != size) picture_ = Image::blank(size, 4);
        av_image_copy_plane(picture_.bytes.data(), 4 * size.width, converted_->data[0], converted_->linesize[0],
                            4 * size.width, size.height);
        if ((av_pix_fmt_desc_get(static_cast<AVPixelFormat>(decoded_->format))->flags & AV_PIX_FMT_FLAG_ALPHA) != 0)
            premultiply(picture_.bytes);
        picture_ = upright(std::move(picture_), orientation_);
        return {};
    }

    FrameIndex frame_index_;
    int orientation_;
    std::list<Head> heads_;
    std::uint64_t requests_ = 0;
    Frame decoded_{av_frame_alloc()};
    Frame converted_{av_frame_alloc()};
    Owned<SwsContext, sws_free_context> scaler_{sws_alloc_context()};
    Image picture_;
};

}  // namespace

Result<std::unique_ptr<Clip>> decoded_clip(std::unique_ptr<Container> container, FrameIndex frame_index) {
    const AVStream& stream = container->stream();
    const AVRational pixel =
        stream.sample_aspect_ratio.num > 0 ? stream.sample_aspect_ratio : stream.codecpar->sample_aspect_ratio;
    const std::int64_t width =
        std::llround(stream.codecpar->width * (pixel.num > 0 && pixel.den > 0 ? av_q2d(pixel) : 1));
    LIMN_TRY(check_size(width, stream.codecpar->height));
    const Size size{static_cast<int>(width), stream.codecpar->height};
    Codec codec = LIMN_TRY(open_decoder(stream));
    // It has been read to its end, and a still cannot be wound back.
    container = LIMN_TRY(Container::open(container->file(), AVMEDIA_TYPE_VIDEO));
    return std::make_unique<DecodedClip>(Head{std::move(container), std::move(codec), 0}, std::move(frame_index), size);
}

}  // namespace limn::media
