#include "render/video_texture.hpp"

#include <algorithm>
#include <cmath>

#include "platform/log.hpp"

namespace limn::render {
namespace {

/// Enough to ride out a slow read or a loop's seek.
constexpr double lead_s = 0.1;

WGPUTextureFormat format_for(Clip::Texels texels) {
    constexpr std::array formats{WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_BC1RGBAUnormSrgb,
                                 WGPUTextureFormat_BC3RGBAUnormSrgb, WGPUTextureFormat_BC3RGBAUnorm};
    return formats[std::to_underlying(texels)];
}

double frames_a_second(const Clip::Format& format) {
    return static_cast<double>(format.starts.size()) / format.duration;
}

}  // namespace

VideoTexture::VideoTexture(gpu::Device& device, std::unique_ptr<Clip> clip, std::string name)
    : device_(device),
      clip_(std::move(clip)),
      name_(std::move(name)),
      window_(1 + static_cast<std::size_t>(
                      std::clamp<double>(std::round(lead_s * frames_a_second(format())), 2, max_ahead))) {
    cursors_.reserve(max_cursors);
}

Result<std::shared_ptr<VideoTexture>> VideoTexture::open(gpu::Device& device, std::unique_ptr<Clip> clip,
                                                         std::string name) {
    std::shared_ptr<VideoTexture> video(new VideoTexture(device, std::move(clip), std::move(name)));
    LIMN_TRY(video->decode(video->slots_.front()));
    video->slots_.front().state = Slot::State::staged;
    if (video->format().starts.size() > 1)
        video->decoder_ = std::thread(&VideoTexture::decode_what_is_wanted, video.get());
    return video;
}

VideoTexture::~VideoTexture() {
    is_closing_ = true;
    asked_.release();
    if (decoder_.joinable()) decoder_.join();
}

const VideoTexture::Cursor& VideoTexture::advance(const Playhead& playhead) {
    Cursor& cursor = move_cursor(playhead);
    cursor.shown = nearest_ready(cursor);
    free_unneeded();
    for (const std::size_t frame : std::span(cursor.frames).first(window_)) ask_for(frame);
    return cursor;
}

bool VideoTexture::follow(const Playhead& playhead) {
    const Slot* slot = slot_of(advance(playhead).frames.front());
    return slot != nullptr && slot->state >= Slot::State::staged;
}

const gpu::Picture* VideoTexture::show(gpu::Commands& commands, const Playhead& playhead) {
    const Cursor& cursor = advance(playhead);
    Slot* slot = cursor.shown;
    if (slot == nullptr) return nullptr;
    if (slot->frame != cursor.frames.front()) ++stand_ins_;
    if (slot->state.exchange(Slot::State::on_gpu) == Slot::State::staged) slot->upload->record(commands, slot->picture);
    return &slot->picture;
}

VideoTexture::Cursor& VideoTexture::move_cursor(const Playhead& playhead) {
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

    // A clip that runs faster than the display shows only some of its frames. A leap is no pace.
    const double step_s = std::abs(playhead.seconds - cursor->playhead.seconds);
    const auto passed = static_cast<std::size_t>(step_s < 1 ? (step_s * frames_a_second(format())) + 0.01 : 1);
    if (step_s > 0) cursor->stride = std::max<std::size_t>(passed, 1);
    cursor->playhead = playhead;
    cursor->moved = now;

    const std::size_t count = format().starts.size();
    const std::size_t step = playhead.runs_backwards ? count - (cursor->stride % count) : cursor->stride;
    const std::size_t first = format().frame_at(playhead.seconds);
    for (std::size_t ahead = 0; ahead < window_; ++ahead) cursor->frames[ahead] = (first + (ahead * step)) % count;
    return *cursor;
}

VideoTexture::Slot* VideoTexture::nearest_ready(const Cursor& cursor) {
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

VideoTexture::Slot* VideoTexture::slot_of(std::size_t frame) {
    for (Slot& slot : std::span(slots_).first(slots_in_use_)) {
        if (slot.state != Slot::State::free && slot.frame == frame) return &slot;
    }
    return nullptr;
}

void VideoTexture::free_unneeded() {
    for (Slot& slot : std::span(slots_).first(slots_in_use_)) {
        const auto needs_it = [&](const Cursor& cursor) {
            return cursor.shown == &slot || std::ranges::contains(std::span(cursor.frames).first(window_), slot.frame);
        };
        Slot::State state = slot.state;
        if (state != Slot::State::busy && std::ranges::none_of(cursors_, needs_it))
            slot.state.compare_exchange_strong(state, Slot::State::free);
    }
}

void VideoTexture::ask_for(std::size_t frame) {
    if (slot_of(frame) != nullptr) return;
    auto* slot = std::ranges::find_if(slots_, [](const Slot& each) { return each.state == Slot::State::free; });
    if (slot == slots_.end()) return;
    slots_in_use_ = std::max<std::size_t>(slots_in_use_, slot - slots_.begin() + 1);
    slot->frame = frame;
    slot->ticket = ++last_ticket_;
    slot->state = Slot::State::wanted;
    asked_.release();
}

void VideoTexture::decode_what_is_wanted() {
    bool has_warned = false;
    for (asked_.acquire(); !is_closing_; asked_.acquire()) {
        Slot& slot = *std::ranges::min_element(std::span(slots_).first(slots_in_use_), {}, [](const Slot& each) {
            return each.state == Slot::State::wanted ? each.ticket.load() : UINT64_MAX;
        });
        if (Slot::State wanted = Slot::State::wanted; !slot.state.compare_exchange_strong(wanted, Slot::State::busy))
            continue;
        const Result<> decoded = decode(slot);
        if (!decoded && !std::exchange(has_warned, true))
            log::warning(fmt::format("{}: {}; the frame before it stays", name_, decoded.error().message));
        slot.state = decoded ? Slot::State::staged : Slot::State::damaged;
    }
}

Result<> VideoTexture::decode(Slot& slot) {
    if (!slot.upload) {
        const gpu::TextureSpec spec{
            .label = "a clip", .size = format().stored_size(), .format = format_for(format().texels)};
        slot.picture = LIMN_TRY(gpu::Picture::create(device_, spec.label, spec.size, spec.format));
        slot.upload = LIMN_TRY(gpu::Upload::create(device_, spec));
    }
    const auto texels = clip_->frame(slot.frame);
    if (!texels) return std::unexpected(texels.error().within(fmt::format("frame {}", slot.frame + 1)));
    ++frames_decoded_;
    return slot.upload->fill(*texels);
}

}  // namespace limn::render
