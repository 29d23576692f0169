#include "hosts/window/display_pacer.hpp"

#include <algorithm>
#include <utility>

namespace limn::hosts {
namespace {

using namespace std::chrono_literals;

/// A display is penalised once it has held up the others for this long without a break.
constexpr DisplayPacer::Span max_hold_up = 500ms;
constexpr DisplayPacer::Span first_penalty = 10s;
constexpr DisplayPacer::Span longest_penalty = 320s;
constexpr DisplayPacer::Span shortest_stall = 250ms;
constexpr int stalls_before_leaving_out = 2;

/// A display that joins has an empty queue while the others' are full, so it would show each frame one refresh early.
/// To level them, frames fall behind by one refresh in all, which the full queues can spare, and then catch up.
constexpr int frames_before_levelling = 30;
constexpr int levelling_frames = 20;

/// 59.94 Hz is in step with 60 Hz.
bool is_in_step(DisplayPacer::Span refresh, DisplayPacer::Span period) {
    return refresh <= period + (period / 200);
}

}  // namespace

DisplayPacer::Turn DisplayPacer::turn(std::size_t slot, Span refresh, Instant now) {
    State& display = displays_.at(slot);
    display.refresh = refresh;
    display.last_turn = ++turns_;
    const std::optional<Span> others = period_without(slot);
    if (!others || now >= display.penalty_until) display.penalty = Penalty::none;
    if (!others) return {};
    if (display.penalty == Penalty::no_frames) return {.is_offered = false, .is_left_out = true};

    Turn turn{.has_vsync = display.penalty == Penalty::none,
              .callback_timeout = Span(),
              .excludes_gpu = display.held_up >= max_hold_up};
    if (!is_in_step(refresh, *others)) {
        display.frames_in_step = 0;
        turn.is_offered = take_slower_turn(display, *others, now);
    } else if (turn.has_vsync) {
        if (is_first_in_step(slot, std::min(refresh, *others))) turn.callback_timeout = 2 * refresh;
        if (const int frame = display.frames_in_step - frames_before_levelling + 1;
            frame > 0 && frame <= levelling_frames)
            turn.not_before = display.levelling_from + (frame * (refresh + (refresh / levelling_frames)));
    }
    return turn;
}

void DisplayPacer::note(std::size_t slot, bool was_shown, Span waited, Instant now) {
    State& display = displays_.at(slot);
    display.is_showing = was_shown;
    display.frames_in_step =
        sets_pace(display) ? std::min(display.frames_in_step + 1, frames_before_levelling + levelling_frames) : 0;
    if (display.frames_in_step == frames_before_levelling) display.levelling_from = now;

    display.waited = waited;
    if (!is_late(display, now - std::exchange(display.noted_at, now)) || !period_without(slot)) {
        display.held_up = {};
        display.proven_late_frames = 0;
        return;
    }
    if (display.held_up >= max_hold_up) ++display.proven_late_frames;
    display.held_up += waited;
    const bool has_timed_out = !was_shown && waited >= max_hold_up;
    if (display.penalty == Penalty::none ? display.proven_late_frames > 0 || has_timed_out
                                         : display.proven_late_frames >= stalls_before_leaving_out)
        penalise(display, now);
}

bool DisplayPacer::is_late(const State& display, Span frame_time) const {
    if (display.penalty == Penalty::none) return display.waited > display.refresh * 3 / 2;
    // Leaving a display dark is the last resort, so only a stall counts towards it, and only if the drawing and the
    // healthy displays were quick in the same frame.
    Span rest = frame_time;
    for (const State& each : displays_) {
        if (each.penalty == Penalty::no_vsync) rest -= each.waited;
    }
    return display.waited > shortest_stall && display.waited > 4 * rest;
}

bool DisplayPacer::sets_pace(const State& display) const {
    return display.is_showing && display.penalty == Penalty::none && turns_ - display.last_turn <= displays_.size();
}

std::optional<DisplayPacer::Span> DisplayPacer::period_without(std::size_t slot) const {
    std::optional<Span> shortest;
    for (std::size_t each = 0; each < displays_.size(); ++each) {
        if (each != slot && sets_pace(displays_[each]))
            shortest = std::min(shortest.value_or(Span::max()), displays_[each].refresh);
    }
    return shortest;
}

bool DisplayPacer::is_first_in_step(std::size_t slot, Span period) const {
    return std::none_of(displays_.begin(), displays_.begin() + static_cast<std::ptrdiff_t>(slot),
                        [&](const State& each) { return sets_pace(each) && is_in_step(each.refresh, period); });
}

bool DisplayPacer::take_slower_turn(State& display, Span period, Instant now) {
    if (display.clock.refresh() != period) display.clock = playout::FrameClock(period);
    const Instant tick = display.clock.shown_at(now);
    if (tick + (period / 2) < display.due) return false;
    // It gets slightly fewer frames than it can show, so that its queue never fills.
    display.due = std::max(display.due, tick - (period / 2)) + display.refresh + (display.refresh / 1000);
    return true;
}

void DisplayPacer::penalise(State& display, Instant now) {
    // A display that has done well since its last penalty starts afresh.
    if (now - display.penalty_until > longest_penalty) display.next_penalty = {};
    const Span length = std::clamp(display.next_penalty, first_penalty, longest_penalty);
    display.penalty = display.penalty == Penalty::none ? Penalty::no_vsync : Penalty::no_frames;
    display.penalty_until = now + length;
    display.next_penalty = 2 * length;
    display.held_up = {};
    display.proven_late_frames = 0;
}

}  // namespace limn::hosts
