#include "engine/desk/switcher.hpp"

#include <algorithm>
#include <utility>

#include "render/plan.hpp"

namespace limn::engine {

double Transition::mix(Instant now) const {
    if (now < start) return 0;
    return now - start >= fade ? 1 : in_seconds(now - start) / in_seconds(fade);
}

Switcher::Switcher(bool has_two_legs, const Leg& first) : live_(copy(first)) {
    if (has_two_legs) design_ = copy(live_);
}

Leg Switcher::copy(const Leg& original) {
    Leg leg = original;
    leg.copy_of = std::exchange(leg.id, ++last_id_);
    return leg;
}

Switcher::Phase Switcher::phase(Instant now) const {
    if (!transition_) return Phase::idle;
    return now < transition_->start ? Phase::pending : Phase::ramping;
}

Result<> Switcher::refuse_in_mid_fade(Instant now) const {
    if (!transition_ || now < transition_->start) return {};
    return fail(Code::invalid, "a {} is ramping; try again when its fade ends, in {:.0f} ms",
                transition_->is_look ? "look" : "promote", in_ms(transition_->start + transition_->fade - now));
}

Result<> Switcher::promote(Instant now, std::chrono::nanoseconds fade, Quantize quantize) {
    LIMN_TRY(refuse_in_mid_fade(now));
    if (!leg(Side::design).plan) return fail(Code::invalid, "design has no scene to promote; load one first");
    transition_ = {.incoming = copy(leg(Side::design)),
                   .start = quantize == Quantize::bar ? live_.clock.next_bar(now) : now,
                   .fade = fade,
                   .waits_for_bar = quantize == Quantize::bar};
    return {};
}

void Switcher::play(Instant now, const Entrance& entrance) {
    using namespace std::chrono_literals;
    if (transition_ && now >= transition_->start) {
        constexpr std::chrono::nanoseconds hurried = 200ms;
        queued_ = entrance;
        if (transition_->start + transition_->fade <= now + hurried) return;
        transition_->fade = from_seconds(in_seconds(hurried) / (1 - transition_->mix(now)));
        transition_->start = now + hurried - transition_->fade;
        return;
    }

    // Its clips are decoded only from now on.
    const Instant earliest =
        now + std::max<std::chrono::nanoseconds>(entrance.delay, entrance.plan->has_clips() ? clip_lead : 0ns);
    const bool waits_for_bar = entrance.quantize == Quantize::bar && live_.plan;
    const Instant start = waits_for_bar ? live_.clock.next_bar(earliest) : earliest;
    Leg leg = copy(live_);
    leg.plan = entrance.plan;
    leg.knobs = std::make_shared<Knobs>(live_.knobs->masters);
    // A tempo set by hand lasts through the looks that were written for the same one.
    const bool keeps_tempo = live_.plan && live_.plan->scene->bpm == leg.plan->scene->bpm;
    const double bpm = keeps_tempo ? live_.clock.at(now).bpm : leg.plan->scene->bpm;
    if (entrance.rewinds || !live_.plan) {
        leg.copy_of = 0;
        leg.clock = {};
        leg.clock.set_speed(start, leg.knobs->masters.speed);
    }
    leg.clock.set_tempo(start, bpm);
    transition_ = {
        .incoming = leg, .start = start, .fade = entrance.fade, .waits_for_bar = waits_for_bar, .is_look = true};
}

void Switcher::set_knobs(Instant now, Side side, Knobs knobs) {
    const auto set = [now](Leg& leg, Knobs changed) {
        if (leg.plan && changed.masters.speed != leg.knobs->masters.speed)
            leg.clock.set_speed(now, changed.masters.speed);
        leg.knobs = std::make_shared<Knobs>(std::move(changed));
    };
    const bool changes_speed = knobs.masters.speed != leg(side).knobs->masters.speed;
    if (&leg(side) == &live_ && transition_ && transition_->is_look)
        set(transition_->incoming, {.masters = knobs.masters});
    set(leg(side), std::move(knobs));
    if (changes_speed) retime(now);
}

Result<> Switcher::pull(Instant now) {
    LIMN_TRY(refuse_in_mid_fade(now));
    if (!live_.plan) return fail(Code::invalid, "live has no scene to pull");
    if (transition_ && !transition_->is_look) transition_.reset();
    if (design_) design_ = copy(live_);
    return {};
}

void Switcher::sync_design() {
    if (!design_) return;
    design_->clock = live_.clock;
    design_->id = ++last_id_;
    design_->copy_of = live_.id;
}

void Switcher::change_clock(Side side, const std::function<void(ShowClock&)>& change) {
    change(leg(side).clock);
    if (side == Side::live && transition_) change(transition_->incoming.clock);
}

void Switcher::retime(Instant now) {
    if (transition_ && transition_->waits_for_bar && now < transition_->start)
        transition_->start = live_.clock.next_bar(now);
}

bool Switcher::advance(Instant now) {
    if (!transition_ || transition_->mix(now) < 1) return false;
    if (!previous_ || !previous_->plan) previous_ = live_;
    live_ = transition_->incoming;
    transition_.reset();
    if (const auto next = std::exchange(queued_, std::nullopt)) play(now, *next);
    return true;
}

bool Switcher::roll_back() {
    if (!previous_ || !previous_->plan) return false;
    live_ = copy(*previous_);
    previous_.reset();
    return true;
}

}  // namespace limn::engine
