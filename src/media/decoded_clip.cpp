#include "media/decoded_clip.hpp"

#include <algorithm>
#include <list>
#include <optional>

#include "formats/color_profile.hpp"
#include "formats/still.hpp"
#include "media/frame_format.hpp"
#include "media/frame_image.hpp"

namespace limn::media {
namespace {

/// A decoder at one place in the video.
struct Head {
    static constexpr std::size_t nowhere = SIZE_MAX;

    std::unique_ptr<Container> container;
    Codec codec;
    /// The last picture that it decoded. That is the frame `held`, and it is shown from `first` to just before `next`,
    /// since not every packet gives a picture: it may be one field, or be damaged.
    Frame picture{av_frame_alloc()};
    std::size_t held = nowhere;
    std::size_t first = nowhere;
    std::size_t next = 0;
    /// What it had to skip during this request.
    std::optional<Error> damage;
    std::uint64_t last_used = 0;
};

class DecodedClip final : public Clip {
public:
    DecodedClip(std::shared_ptr<const MediaFile> file, FrameIndex frame_index, std::optional<int> stream_id)
        : file_(std::move(file)), frame_index_(std::move(frame_index)), stream_id_(stream_id) {}

    Result<> start() {
        Head& head = heads_.emplace_back();
        LIMN_TRY(reopen(head));
        if (frame_index_.is_by_dts) {
            delay_ = std::exchange(head.held, 0);
            head.next = 1;
        }
        AVFrame& first = *head.picture;
        format = frame_index_.format;
        format.size = {first.width, first.height};
        format.texels = Texels::planes;
        read_geometry(head.container->stream(), &first, format);

        tag_untagged(first, true);
        converted_->width = first.width;
        converted_->height = first.height;
        converted_->format = planar_format_for(first);
        converted_->colorspace = converted_->format == first.format ? first.colorspace : AVCOL_SPC_RGB;
        converted_->color_range = converted_->format == first.format ? first.color_range : AVCOL_RANGE_JPEG;
        converted_->chroma_location = first.chroma_location;
        format.planes = plane_format_of(*converted_);
        format.planes.space = color_space_of(first, head.codec->codec_id);
        format.planes.is_premultiplied = first.alpha_mode == AVALPHA_MODE_PREMULTIPLIED;
        format.planes.fields = fields_of(first, head.container->stream().codecpar->field_order);
        if (!stream_id_ && !format.planes.space.is_hdr()) profile_ = profile_of(first, head.codec->codec_id);
        if (!profile_.empty()) format.texels = Texels::rgba;
        return {};
    }

    Result<Planes> frame(std::size_t index) override {
        Head& head = head_for(index);
        head.last_used = ++requests_;
        head.damage.reset();
        if (!can_reach(head, index)) LIMN_TRY(seek(head, index));
        while (head.next <= index) LIMN_TRY(step(head));
        if (head.damage && head.held != index && index > 0) return std::unexpected(*head.damage);

        AVFrame& picture = *head.picture;
        tag_untagged(picture, true);
        if (!profile_.empty()) return in_srgb(picture);
        // A stream may change its size or its format as it goes.
        if (picture.format == converted_->format && Size{picture.width, picture.height} == format.size)
            return planes_of(picture);
        LIMN_TRY(rescaler_.convert(picture, *converted_));
        return planes_of(*converted_);
    }

private:
    /// An animated picture gives its colours by an ICC profile, where a video has tags. Empty for sRGB.
    static std::string profile_of(const AVFrame& frame, AVCodecID codec) {
        const AVFrameSideData* data = av_frame_get_side_data(&frame, AV_FRAME_DATA_ICC_PROFILE);
        const bool goes_by_tags = frame.color_primaries != AVCOL_PRI_UNSPECIFIED && codec != AV_CODEC_ID_APNG;
        if (data == nullptr || goes_by_tags) return {};
        const std::string profile(data->data, data->data + data->size);
        return differs_from_srgb(profile) ? profile : "";
    }

    /// The GPU cannot apply a profile, so the frame is converted as a still is.
    Result<Planes> in_srgb(AVFrame& picture) {
        shown_ = LIMN_TRY(image_of(picture, {}));
        convert_to_srgb(shown_, profile_);
        premultiply(shown_.bytes);
        shown_ = resized(std::move(shown_), format.size);
        return as_planes(shown_);
    }

    /// Some codecs leave it to the container to say.
    static PlaneFormat::Fields fields_of(const AVFrame& frame, AVFieldOrder stated) {
        using Fields = PlaneFormat::Fields;
        if ((frame.flags & AV_FRAME_FLAG_INTERLACED) != 0)
            return (frame.flags & AV_FRAME_FLAG_TOP_FIELD_FIRST) != 0 ? Fields::top_first : Fields::bottom_first;
        if (stated == AV_FIELD_TT || stated == AV_FIELD_TB) return Fields::top_first;
        return stated == AV_FIELD_BB || stated == AV_FIELD_BT ? Fields::bottom_first : Fields::none;
    }

    /// Without seeking. Going on a little way past a keyframe is quicker than starting again from it.
    [[nodiscard]] bool can_reach(const Head& head, std::size_t index) const {
        constexpr std::size_t a_little_way = 8;
        return head.first <= index && frame_index_.keyframe_before(index).frame <= head.next + a_little_way;
    }

    /// Legs at different places in a video would otherwise make one decoder seek for every frame.
    Head& head_for(std::size_t index) {
        constexpr std::size_t max_heads = 3;
        constexpr std::uint64_t requests_until_idle = 16;
        Head& nearest = *std::ranges::max_element(
            heads_, {}, [&](const Head& head) { return can_reach(head, index) ? head.next : 0; });
        if (can_reach(nearest, index)) return nearest;
        const auto is_idle = [&](const Head& head) {
            return head.first == Head::nowhere || head.next >= frame_index_.stamps.size() ||
                   requests_ - head.last_used > requests_until_idle;
        };
        if (const auto idle = std::ranges::find_if(heads_, is_idle); idle != heads_.end()) return *idle;
        if (heads_.size() == max_heads) return *std::ranges::min_element(heads_, {}, &Head::last_used);
        return heads_.emplace_back();
    }

    static void forget_place(Head& head, std::size_t next) {
        head.held = head.first = Head::nowhere;
        head.next = next;
    }

    Result<> open(Head& head) const {
        head.codec.reset();
        head.container = LIMN_TRY(Container::open(file_, AVMEDIA_TYPE_VIDEO, stream_id_));
        head.codec = LIMN_TRY(open_decoder(head.container->stream()));
        return {};
    }

    /// Starts afresh, and decodes the first picture.
    Result<> reopen(Head& head) {
        forget_place(head, 0);
        LIMN_TRY(open(head));
        return step(head);
    }

    /// Decodes a picture at or before `index`. A seek may land too late, and the frames just after a keyframe may
    /// depend on the one before, so it tries earlier keyframes too.
    Result<> seek(Head& head, std::size_t index) {
        constexpr int max_tries = 3;
        forget_place(head, 0);
        if (!head.codec) LIMN_TRY(open(head));
        const FrameIndex::Keyframe* keyframe = &frame_index_.keyframe_before(index);
        for (int tries = 1; head.container->seek(keyframe->seek_time); ++tries, --keyframe) {
            avcodec_flush_buffers(head.codec.get());
            forget_place(head, keyframe->frame);
            const Result<> stepped = step(head);
            // The pictures that are drained at the end have no time of decoding, so they can only be counted.
            const bool is_placed = !frame_index_.is_by_dts || head.picture->pkt_dts != AV_NOPTS_VALUE;
            if ((stepped && is_placed && head.held <= index) || (tries == max_tries && head.damage)) {
                if (stepped) head.first = std::min(head.held, index);
                return stepped;
            }
            if (keyframe->frame == 0 || tries == max_tries) break;
        }
        // Some formats can only be read from their start.
        return reopen(head);
    }

    /// Decodes the next picture. At the end of the file, the last one stands for any frames that are left.
    Result<> step(Head& head) {
        // A disk that has gone would fail for ever.
        constexpr int max_failures = 256;
        for (int failures = 0; failures < max_failures;) {
            const Result<bool> has_picture = head.container->decode(*head.codec, *decoded_);
            if (!has_picture) {
                if (!head.damage) head.damage = has_picture.error();
                ++failures;
            } else if (!*has_picture) {
                if (head.held == Head::nowhere) break;
                head.next = frame_index_.stamps.size();
                return {};
            } else if (const std::optional<std::size_t> index = index_of(*decoded_, head.next)) {
                std::swap(head.picture, decoded_);
                head.held = *index;
                head.first = std::min(head.next, *index);
                head.next = *index + 1;
                return {};
            }
        }
        forget_place(head, 0);
        return std::unexpected(head.damage.value_or(Error{.message = "has no picture that can be decoded"}));
    }

    /// Nothing for a picture from before the clip's start.
    [[nodiscard]] std::optional<std::size_t> index_of(const AVFrame& picture, std::size_t expected) const {
        const std::int64_t stamp = frame_index_.is_by_dts ? picture.pkt_dts : picture.pts;
        if (stamp == AV_NOPTS_VALUE) return expected;
        if (stamp < frame_index_.stamps.front()) return std::nullopt;
        return std::max(frame_index_.frame_stamped(stamp), delay_) - delay_;
    }

    std::shared_ptr<const MediaFile> file_;
    FrameIndex frame_index_;
    std::optional<int> stream_id_;
    /// Where frames are known by their time of decoding, how many packets go in before the first picture comes out.
    std::size_t delay_ = 0;
    std::list<Head> heads_;
    std::uint64_t requests_ = 0;
    Frame decoded_{av_frame_alloc()};
    /// In the clip's format. It has memory only if some frame is in another.
    Frame converted_{av_frame_alloc()};
    Rescaler rescaler_;
    std::string profile_;
    /// Only with a profile.
    Image shown_;
};

}  // namespace

Result<std::unique_ptr<Clip>> decoded_clip(std::shared_ptr<const MediaFile> file, FrameIndex frame_index,
                                           std::optional<int> stream_id) {
    auto clip = std::make_unique<DecodedClip>(std::move(file), std::move(frame_index), stream_id);
    LIMN_TRY(clip->start());
    return clip;
}

}  // namespace limn::media
