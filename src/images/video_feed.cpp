#include "images/video_feed.hpp"

#include <algorithm>
#include <cmath>

#include "platform/log.hpp"

namespace limn::images {
namespace {

/// Frames are decoded this far ahead, which covers a slow read or the seek at the end of a loop.
constexpr double lead_s = 0.1;

double frames_a_second(const Clip::Format& format) {
    return static_cast<double>(format.starts.size()) / format.duration;
}

/// One that does not loop and runs backwards begins at its last frame.
std::size_t frame_under(const render::ImageFeed::Playhead& playhead, const Clip::Format& format) {
    if (playhead.loops) return format.frame_at(playhead.seconds);
    const double seconds = playhead.seconds + (playhead.runs_backwards ? format.duration : 0);
    return format.frame_at(std::clamp(seconds, 0.0, format.starts.back()));
}

}  // namespace

VideoFeed::VideoFeed(gpu::Device& device, std::unique_ptr<Clip> clip, std::string name)
    : device_(device),
      clip_(std::move(clip)),
      name_(std::move(name)),
      full_window_(1 + static_cast<std::size_t>(
                           std::clamp<double>(std::round(lead_s * frames_a_second(format())), min_ahead, max_ahead))),
      window_(full_window_) {
    cursors_.reserve(max_cursors);
}

Result<std::shared_ptr<VideoFeed>> VideoFeed::create(const render::FeedContext& context, std::unique_ptr<Clip> clip) {
    std::shared_ptr<VideoFeed> video(new VideoFeed(context.device, std::move(clip), context.input.file));
    if (FrameConverter::is_needed(video->format()))
        video->converter_ = LIMN_TRY(FrameConverter::create(context, video->format()));
    for (Slot& slot : std::span(video->slots_).first(std::min(1 + min_ahead, video->format().starts.size())))
        LIMN_TRY(video->allocate(slot));
    return video;
}

Result<> VideoFeed::start() {
    LIMN_TRY(decode(slots_.front()));
    slots_.front().state = Slot::State::staged;
    if (motion() == Motion::stream) decoder_ = std::thread(&VideoFeed::decode_what_is_wanted, this);
    return {};
}

VideoFeed::~VideoFeed() {
    is_closing_ = true;
    asked_.release();
    if (decoder_.joinable()) decoder_.join();
}

const VideoFeed::Cursor& VideoFeed::advance(const Playhead& playhead) {
    Cursor& cursor = move_cursor(playhead);
    fit_window();
    cursor.shown = nearest_ready(cursor);
    free_unneeded();
    for (const std::size_t frame : std::span(cursor.frames).first(window_)) ask_for(frame);
    return cursor;
}

bool VideoFeed::prefetch(const Playhead& playhead) {
    const Slot* slot = slot_of(advance(playhead).frames.front());
    return slot != nullptr && slot->state >= Slot::State::staged;
}

VideoFeed::Frame VideoFeed::draw(gpu::Commands& commands, gpu::UniformStream& /*uniforms*/, const Playhead& playhead) {
    const Cursor& cursor = advance(playhead);
    Slot* slot = cursor.shown;
    if (slot == nullptr) return {};
    if (slot->frame != cursor.frames.front()) ++late_frames_;
    if (slot->state.exchange(Slot::State::on_gpu) == Slot::State::staged) record_upload(commands, *slot);
    return {.picture = &slot->picture,
            .size = format().shown_size(),
            .texels = converter_ ? Clip::Texels::rgba : format().texels};
}

void VideoFeed::record_upload(gpu::Commands& commands, Slot& slot) const {
    for (std::size_t plane = 0; plane < slot.uploads.size(); ++plane) {
        if (slot.uploads[plane])
            slot.uploads[plane]->record(commands, converter_ ? converter_->plane(plane) : slot.picture);
    }
    if (converter_) converter_->draw(commands, slot.picture);
}

VideoFeed::Cursor& VideoFeed::move_cursor(const Playhead& playhead) {
    const auto is_its = [&](const Cursor& cursor) {
        return cursor.playhead.viewer == playhead.viewer && cursor.playhead.lane == playhead.lane;
    };
    const Instant now = steady_now();
    std::erase_if(cursors_, [&](const Cursor& cursor) {
        return !is_its(cursor) && now - cursor.moved > std::chrono::seconds(1);
    });
    auto cursor = std::ranges::find_if(cursors_, is_its);
    if (cursor == cursors_.end()) {
        if (cursors_.size() == max_cursors) cursors_.erase(std::ranges::min_element(cursors_, {}, &Cursor::moved));
        cursor = cursors_.insert(cursors_.end(), {.playhead = playhead});
    }

    // A clip that runs faster than the display shows only some of its frames. A jump of 1 s or more is a seek, so it
    // does not set the prefetch stride.
    const double step_s = std::abs(playhead.seconds - cursor->playhead.seconds);
    const auto passed = static_cast<std::size_t>(step_s < 1 ? (step_s * frames_a_second(format())) + 0.01 : 1);
    if (step_s > 0) cursor->stride = playhead.is_after_seek ? 1 : std::max<std::size_t>(passed, 1);
    cursor->playhead = playhead;
    cursor->moved = now;

    const std::size_t count = format().starts.size();
    const std::size_t first = frame_under(playhead, format());
    const std::size_t to_end = playhead.runs_backwards ? first : count - 1 - first;
    for (std::size_t ahead = 0; ahead < full_window_; ++ahead) {
        const std::size_t far = ahead * cursor->stride;
        const std::size_t offset = playhead.loops ? far % count : std::min(far, to_end);
        cursor->frames[ahead] = (first + (playhead.runs_backwards ? count - offset : offset)) % count;
    }
    return *cursor;
}

void VideoFeed::fit_window() {
    // The budget is asked again whenever a playhead comes or goes, since that is when plans are freed.
    const std::size_t essential = min_slots_a_cursor * cursors_.size();
    if (essential_slots_.exchange(essential) != essential) affordable_slots_ = SIZE_MAX;
    // Besides its window, a playhead holds the frame that it shows while the right one is late.
    window_ = std::clamp(affordable_slots_ / cursors_.size(), min_slots_a_cursor, full_window_ + 1) - 1;
}

VideoFeed::Slot* VideoFeed::nearest_ready(const Cursor& cursor) {
    const std::size_t count = format().starts.size();
    const std::size_t wanted = cursor.frames.front();
    std::pair<std::size_t, Slot*> nearest{count, nullptr};
    for (Slot& slot : std::span(slots_).first(slots_in_use_)) {
        if (slot.state != Slot::State::staged && slot.state != Slot::State::on_gpu) continue;
        const std::size_t behind =
            cursor.playhead.runs_backwards ? slot.frame + count - wanted : wanted + count - slot.frame;
        if (behind % count < nearest.first) nearest = {behind % count, &slot};
    }
    return nearest.second;
}

VideoFeed::Slot* VideoFeed::slot_of(std::size_t frame) {
    for (Slot& slot : std::span(slots_).first(slots_in_use_)) {
        if (slot.state != Slot::State::free && slot.frame == frame) return &slot;
    }
    return nullptr;
}

void VideoFeed::free_unneeded() {
    for (Slot& slot : std::span(slots_).first(slots_in_use_)) {
        const auto needs_it = [&](const Cursor& cursor) {
            return cursor.shown == &slot || std::ranges::contains(std::span(cursor.frames).first(window_), slot.frame);
        };
        Slot::State state = slot.state;
        if (state != Slot::State::busy && std::ranges::none_of(cursors_, needs_it))
            slot.state.compare_exchange_strong(state, Slot::State::free);
    }
}

void VideoFeed::ask_for(std::size_t frame) {
    if (slot_of(frame) != nullptr) return;
    auto* slot = std::ranges::find_if(slots_, [](const Slot& each) { return each.state == Slot::State::free; });
    if (slot == slots_.end()) return;
    slots_in_use_ = std::max<std::size_t>(slots_in_use_, slot - slots_.begin() + 1);
    slot->frame = frame;
    slot->ticket = ++last_ticket_;
    slot->state = Slot::State::wanted;
    asked_.release();
}

void VideoFeed::decode_what_is_wanted() {
    bool has_warned = false;
    for (asked_.acquire(); !is_closing_; asked_.acquire()) {
        Slot& slot = *std::ranges::min_element(std::span(slots_).first(slots_in_use_), {}, [](const Slot& each) {
            return each.state == Slot::State::wanted ? each.ticket.load() : UINT64_MAX;
        });
        if (Slot::State wanted = Slot::State::wanted; !slot.state.compare_exchange_strong(wanted, Slot::State::busy))
            continue;
        if (!slot.uploads[0] && !allocate_if_budget_allows(slot)) {
            slot.state = Slot::State::free;
            continue;
        }
        const Result<> decoded = decode(slot);
        if (!decoded && !std::exchange(has_warned, true))
            log::warning(fmt::format("{}: {}; the frame before it stays", name_, decoded.error().message));
        slot.state = decoded ? Slot::State::staged : Slot::State::damaged;
    }
}

Result<> VideoFeed::allocate(Slot& slot) {
    const PlaneSpecs specs = plane_specs(format());
    decltype(slot.uploads) uploads;
    for (std::size_t plane = 0; plane < specs.size(); ++plane) {
        if (specs[plane].size.area() > 0) uploads[plane] = LIMN_TRY(gpu::Upload::create(device_, specs[plane]));
    }
    gpu::Picture picture =
        LIMN_TRY(converter_ ? converter_->make_target(device_)
                            : gpu::Picture::create(device_, specs[0].label, specs[0].size, specs[0].format));
    slot.uploads = std::move(uploads);
    slot.picture = std::move(picture);
    return {};
}

/// A slot that only lengthens the prefetch counts as content, so the budget may refuse it and the windows then shrink.
/// If it refuses an essential slot, decode() takes that as drawing memory.
bool VideoFeed::allocate_if_budget_allows(Slot& slot) {
    const auto index = static_cast<std::size_t>(&slot - slots_.data());
    const gpu::ContentScope content_scope;
    if (allocate(slot) || index < essential_slots_) return true;
    affordable_slots_ = std::min<std::size_t>(affordable_slots_, index);
    return false;
}

Result<> VideoFeed::decode(Slot& slot) {
    if (!slot.uploads[0]) LIMN_TRY(allocate(slot));
    const auto planes = clip_->frame(slot.frame);
    if (!planes) return std::unexpected(planes.error().within(fmt::format("frame {}", slot.frame + 1)));
    ++frames_decoded_;
    for (std::size_t plane = 0; plane < planes->size(); ++plane) {
        if (slot.uploads[plane]) LIMN_TRY(slot.uploads[plane]->fill((*planes)[plane].data, (*planes)[plane].stride));
    }
    return {};
}

}  // namespace limn::images
