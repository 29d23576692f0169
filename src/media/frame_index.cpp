#include "media/frame_index.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "media/hap_clip.hpp"

namespace limn::media {
namespace {

struct Entry {
    std::int64_t stamp = 0;
    /// 0 if it is not known.
    std::int64_t duration = 0;
    /// Set for a keyframe.
    std::optional<std::int64_t> seek_time;
    bool is_shown = true;
    std::int64_t dts = AV_NOPTS_VALUE;
};

std::unexpected<Error> cut_off() {
    return fail(Code::invalid, "is cut off: it ends before its last frame");
}

/// The index has the order of decoding, which is that of showing only where every frame stands alone.
Result<std::vector<Entry>> from_index(const Container& container) {
    AVStream& stream = container.stream();
    const int count = avformat_index_get_entries_count(&stream);
    std::vector<Entry> entries;
    for (int index = 0; index < count; ++index) {
        const AVIndexEntry& entry = *avformat_index_get_entry(&stream, index);
        if (std::cmp_greater(entry.pos + entry.size, container.file()->bytes())) return cut_off();
        entries.push_back({entry.timestamp, 0, entry.timestamp, (entry.flags & AVINDEX_DISCARD_FRAME) == 0});
    }
    const AVCodecDescriptor* codec = avcodec_descriptor_get(stream.codecpar->codec_id);
    const bool stands_alone =
        HapClip::texels_of(stream) || (codec != nullptr && (codec->props & AV_CODEC_PROP_INTRA_ONLY) != 0);
    if (!stands_alone || count != stream.nb_frames) entries.clear();
    return entries;
}

Result<std::vector<Entry>> from_packets(Container& container) {
    // Streams for broadcast are searched by the time of decoding, and the others by that of showing.
    const bool seeks_by_dts = (container.format().iformat->flags & AVFMT_TS_DISCONT) != 0;
    std::vector<Entry> entries;
    // Damage before the end, as in a recording of a broadcast, costs only the frames there.
    bool ends_in_damage = false;
    while (const AVPacket* packet = LIMN_TRY(container.read())) {
        ends_in_damage = (packet->flags & AV_PKT_FLAG_CORRUPT) != 0;
        Entry entry{.stamp = packet->pts,
                    .duration = packet->duration,
                    .is_shown = (packet->flags & AV_PKT_FLAG_DISCARD) == 0,
                    .dts = packet->dts};
        const bool uses_dts = packet->pts == AV_NOPTS_VALUE || (seeks_by_dts && packet->dts != AV_NOPTS_VALUE);
        const std::int64_t seek_time = uses_dts ? packet->dts : packet->pts;
        if ((packet->flags & AV_PKT_FLAG_KEY) != 0 && seek_time != AV_NOPTS_VALUE) entry.seek_time = seek_time;
        entries.push_back(entry);
    }
    if (ends_in_damage) return cut_off();
    return entries;
}

/// A frame with no time of decoding either follows the one before it.
Result<> stamp_by_dts(std::vector<Entry>& entries) {
    std::optional<std::int64_t> next;
    for (Entry& entry : entries) {
        if (entry.dts != AV_NOPTS_VALUE) next = entry.dts;
        if (!next) return fail(Code::invalid, "its frames have no times; put it in a .mov or .mp4");
        entry.stamp = *next;
        next = av_sat_add64(*next, entry.duration);
    }
    return {};
}

double last_frame_s(const Entry& last, const std::vector<double>& starts, double unit_s) {
    if (last.duration > 0) return static_cast<double>(last.duration) * unit_s;
    return starts.size() > 1 ? starts.back() / static_cast<double>(starts.size() - 1) : 1;
}

/// A file with no index is known to be short only by the length that its header gives. That is the longest stream's,
/// so where the picture ends sooner, the sound may still reach it.
Result<bool> falls_short(const Container& container, double end_s) {
    const AVFormatContext& format = container.format();
    const double stated_s = static_cast<double>(format.duration) / AV_TIME_BASE;
    const double slack_s = format.nb_streams > 1 ? 0.5 : 0.25;
    const bool is_stated = format.duration > 0 && format.duration_estimation_method == AVFMT_DURATION_FROM_STREAM;
    const std::int64_t count = container.stream().nb_frames;
    const bool is_all_indexed = count > 0 && avformat_index_get_entries_count(&container.stream()) == count;
    if (!is_stated || is_all_indexed || end_s + slack_s >= stated_s) return false;
    return LIMN_TRY(Container::end_of_streams(container.file())) + slack_s < stated_s;
}

}  // namespace

Result<FrameIndex> FrameIndex::of(Container& container) {
    std::vector<Entry> entries = LIMN_TRY(from_index(container));
    if (entries.empty()) entries = LIMN_TRY(from_packets(container));
    if (std::ranges::none_of(entries, &Entry::is_shown))
        return LIMN_TRY(falls_short(container, 0)) ? cut_off() : fail(Code::invalid, "has no frames");

    const bool is_by_dts = std::ranges::contains(entries, AV_NOPTS_VALUE, &Entry::stamp);
    if (is_by_dts) LIMN_TRY(stamp_by_dts(entries));
    FrameIndex frame_index{.is_by_dts = is_by_dts,
                           .keyframes = {{0, entries.front().seek_time.value_or(entries.front().stamp)}},
                           .format = {.starts = {}}};
    std::ranges::sort(entries, {}, &Entry::stamp);
    const double unit_s = av_q2d(container.stream().time_base);
    Entry last;
    for (const Entry& entry : entries) {
        if (!entry.is_shown || (!frame_index.stamps.empty() && entry.stamp == last.stamp)) continue;
        if (entry.seek_time && !frame_index.stamps.empty())
            frame_index.keyframes.push_back({frame_index.stamps.size(), *entry.seek_time});
        frame_index.stamps.push_back(entry.stamp);
        frame_index.format.starts.push_back(
            (static_cast<double>(entry.stamp) - static_cast<double>(frame_index.stamps.front())) * unit_s);
        last = entry;
    }
    const double length_s = last_frame_s(last, frame_index.format.starts, unit_s);
    frame_index.format.duration = frame_index.format.starts.back() + length_s;
    if (!(frame_index.format.duration > 0)) return fail(Code::invalid, "its frames have no times");
    const double end_s = (static_cast<double>(last.stamp) * unit_s) + length_s;
    if (LIMN_TRY(falls_short(container, end_s))) return cut_off();
    return frame_index;
}

std::size_t FrameIndex::frame_stamped(std::int64_t stamp) const {
    return std::ranges::lower_bound(stamps, stamp) - stamps.begin();
}

const FrameIndex::Keyframe& FrameIndex::keyframe_before(std::size_t frame) const {
    return *(std::ranges::upper_bound(keyframes, frame, {}, &Keyframe::frame) - 1);
}

}  // namespace limn::media
