#include "render/redraw_cache.hpp"

#include <algorithm>

namespace limn::render {

bool RedrawCache::holds(const Plan& plan, const scene::FrameValues& values) const {
    return draws_ >= 3 && last_drawn_ - first_drawn_ >= std::chrono::milliseconds(300) && is_alike(plan, values);
}

void RedrawCache::note_drawn(const Plan& plan, const scene::FrameValues& values, Instant now) {
    if (!is_alike(plan, values)) {
        plan_serial_ = plan.serial;
        values_ = values;
        first_drawn_ = now;
        draws_ = 0;
    }
    last_drawn_ = now;
    ++draws_;
}

bool RedrawCache::is_alike(const Plan& plan, const scene::FrameValues& values) const {
    if (plan.serial != plan_serial_) return false;
    const auto position = [](const Transport& clock) { return std::array{clock.seconds, clock.beats(), clock.bpm}; };
    const bool clock_moved = position(values.transport) != position(values_.transport);
    const bool audio_moved = values.levels != values_.levels || values.onsets != values_.onsets;
    const auto has_changed = [](const scene::BindingValues& now, const scene::BindingValues& then, bool has_moved) {
        return now.opacity != then.opacity ||
               (now.opacity > 0 &&
                (has_moved || now.scalars != then.scalars || now.detail != then.detail || now.picked != then.picked ||
                 now.colors != then.colors || now.is_waiting != then.is_waiting));
    };
    for (std::size_t stage = 0; stage < values.post.size(); ++stage) {
        const bool follows_clock = plan.scene->post[stage].kind != scene::PostKind::bloom;
        if (has_changed(values.post[stage], values_.post[stage], follows_clock && clock_moved)) return false;
    }
    return std::ranges::none_of(plan.draws, [&](const Draw& draw) {
        const ImageFeed::Motion motion = draw.image_motion();
        const bool follows_clock = draw.follows_clock || motion == ImageFeed::Motion::clock;
        const bool has_moved = motion == ImageFeed::Motion::stream || (clock_moved && follows_clock) ||
                               (audio_moved && draw.follows_audio);
        return has_changed(values.bindings[draw.binding], values_.bindings[draw.binding], has_moved);
    });
}

}  // namespace limn::render
