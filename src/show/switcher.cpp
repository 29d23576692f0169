#include "show/switcher.hpp"

namespace limn::show {

using Cause = Take::Cause;

Switcher::Switcher(bool has_two_legs, const Knobs& knobs)
    : live_(with_new_id({.knobs = std::make_shared<Knobs>(knobs)})) {
    if (has_two_legs) design_ = with_new_id({.knobs = live_.knobs});
}

Leg Switcher::with_new_id(Leg leg) {
    leg.copy_of = std::exchange(leg.id, ++last_id_);
    return leg;
}

Switcher::Phase Switcher::phase(Instant now) const {
    if (!transition_) return Phase::idle;
    return now < transition_->fade.start ? Phase::pending : Phase::ramping;
}

Leg Switcher::newest_leg(Instant now) const {
    if (!transition_) return live_;
    return queued_ ? leg_after(transition_->incoming, *queued_, now, now) : transition_->incoming;
}

std::optional<Cause> Switcher::newest_cause() const {
    return queued_ ? queued_->cause : transition_.transform([](const Transition& each) { return each.cause; });
}

Result<> Switcher::accept(Sequence sequence) {
    if (sequence < last_accepted_) return fail(Code::overtaken, "a later request overtook this one");
    last_accepted_ = sequence;
    return {};
}

Result<> Switcher::refuse_during_fade(Instant now) const {
    if (!transition_ || now < transition_->fade.start) return {};
    return fail(Code::fade_in_progress, "a {} is ramping; try again when its fade ends, in {:.0f} ms",
                transition_->cause == Cause::promote ? "promote" : "look",
                in_ms(transition_->fade.start + transition_->fade.length - now));
}

Result<> Switcher::take(Instant now, Take take) {
    if (take.cause == Cause::rollback) {
        live_ = with_new_id(leg_after(live_, take, now, now));
        find_bar_line_again(now);
        return {};
    }
    if (take.cause == Cause::promote) LIMN_TRY(refuse_during_fade(now));
    LIMN_TRY(accept(take.sequence));
    if (take.cause == Cause::promote) promoted_masters_ |= std::exchange(touched_masters_, {});
    if (phase(now) == Phase::ramping) {
        hurry_fade(now);
        queued_ = std::move(take);
    } else {
        begin_transition(now, take);
    }
    return {};
}

Leg Switcher::leg_after(const Leg& live, const Take& take, Instant now, Instant start) {
    Knobs knobs = take.knobs;
    for (std::size_t index = 0; index < master_specs.size(); ++index) {
        const auto master = master_specs[index].value;
        if (!take.masters[index]) knobs.masters.*master = live.knobs->masters.*master;
    }
    const double speed = knobs.masters.speed;
    Leg leg{.id = take.clock ? take.clock_leg : live.id,
            .look = take.look,
            .knobs = std::make_shared<Knobs>(std::move(knobs)),
            .clock = take.clock.value_or(live.clock)};
    leg.clock.set_speed(now, speed);
    if (take.clock) return leg;

    // A tempo that was set by hand lasts through the looks that were written for the same one.
    const bool keeps_tempo = live.look && live.look->bpm == take.look->bpm;
    const double bpm = keeps_tempo ? live.clock.at(now).bpm : take.look->bpm;
    if (take.rewinds || !live.look) {
        leg.id = 0;
        leg.clock = {start, {.bpm = bpm}, speed};
    } else if (!keeps_tempo && take.cause == Cause::edit) {
        leg.clock.restate_tempo(bpm);
    } else if (!keeps_tempo) {
        leg.clock.set_tempo(start, bpm);
    }
    return leg;
}

void Switcher::begin_transition(Instant now, const Take& take) {
    // Design's clips are playing already. A saved look's are decoded only from now on.
    const bool awaits_clips = take.cause == Cause::saved_look && take.look->has_clips;
    const Instant earliest =
        now + (awaits_clips ? std::max<std::chrono::nanoseconds>(take.delay, clip_lead) : take.delay);
    const bool waits_for_bar = take.quantize == Quantize::bar && live_.look;
    const Instant start = waits_for_bar ? live_.clock.next_bar(earliest) : earliest;
    transition_ = {.incoming = with_new_id(leg_after(live_, take, now, start)),
                   .cause = take.cause,
                   .fade = {start, take.fade},
                   .waits_for_bar = waits_for_bar};
}

void Switcher::hurry_fade(Instant now) {
    constexpr std::chrono::milliseconds time_left{200};
    if (!transition_ || transition_->fade.start + transition_->fade.length <= now + time_left) return;
    // The fade keeps its present mix, and becomes steeper.
    Fade& fade = transition_->fade;
    fade.length = from_seconds(in_seconds(time_left) / (1 - fade.at(now)));
    fade.start = now + time_left - fade.length;
}

std::optional<Switcher::Arrival> Switcher::advance(Instant now) {
    if (!transition_ || transition_->fade.at(now) < 1) return std::nullopt;
    Arrival arrival{transition_->cause, std::exchange(live_, transition_->incoming)};
    if (arrival.cause == Cause::promote) promoted_masters_.reset();
    transition_.reset();
    if (const auto next = std::exchange(queued_, std::nullopt)) begin_transition(now, *next);
    return arrival;
}

Take Switcher::promotion(std::chrono::nanoseconds fade, Quantize quantize) {
    const Leg& design = leg(Side::design);
    return {.sequence = next_sequence(),
            .cause = Cause::promote,
            .look = design.look,
            .knobs = *design.knobs,
            .masters = touched_masters_ | promoted_masters_,
            .clock = design.clock,
            .clock_leg = design.id,
            .fade = fade,
            .quantize = quantize};
}

Result<> Switcher::pull(Instant now) {
    LIMN_TRY(refuse_during_fade(now));
    if (!live_.look) return fail(Code::no_scene, "live has no scene to pull");
    if (transition_ && transition_->cause == Cause::promote) transition_.reset();
    if (design_) design_ = with_new_id(live_);
    touched_masters_.reset();
    promoted_masters_.reset();
    return {};
}

void Switcher::set_design(Instant now, LookPtr look, std::optional<ShowClock> clock) {
    if (!design_) return;
    if (clock || !design_->look) {
        design_->clock = clock.value_or(ShowClock(now, {.bpm = look->bpm}, design_->knobs->masters.speed));
    } else if (design_->look->bpm != look->bpm) {
        // A tempo that was set by hand lasts until the scene's own is edited.
        design_->clock.restate_tempo(look->bpm);
    }
    design_->look = std::move(look);
}

void Switcher::sync_design(Instant now) {
    if (!design_) return;
    design_ = with_new_id({.id = live_.id, .look = design_->look, .knobs = design_->knobs, .clock = live_.clock});
    design_->clock.set_speed(now, design_->knobs->masters.speed);
}

void Switcher::refresh(const LookPtr& look) {
    if (is_same_look(live_.look, look)) live_.look = look;
    if (transition_ && is_same_look(transition_->incoming.look, look)) transition_->incoming.look = look;
    if (queued_ && is_same_look(queued_->look, look)) queued_->look = look;
}

void Switcher::change_knobs(Instant now, Side side, const std::function<void(Knobs&)>& change) {
    const auto apply = [&](Leg& leg) {
        Knobs knobs = *leg.knobs;
        change(knobs);
        if (leg.look && knobs.masters.speed != leg.knobs->masters.speed) leg.clock.set_speed(now, knobs.masters.speed);
        leg.knobs = std::make_shared<Knobs>(std::move(knobs));
    };
    const double speed = live_.knobs->masters.speed;
    apply(mutable_leg(side));
    if (!is_live(side)) return;
    if (transition_) apply(transition_->incoming);
    if (queued_) change(queued_->knobs);
    if (live_.knobs->masters.speed != speed) find_bar_line_again(now);
}

void Switcher::set_master(Instant now, Side side, std::size_t master, double value) {
    if (!is_live(side)) touched_masters_.set(master);
    change_knobs(now, side, [&](Knobs& knobs) { knobs.masters.*master_specs[master].value = value; });
}

void Switcher::change_clock(Instant now, Side side, const std::function<void(ShowClock&)>& change) {
    change(mutable_leg(side).clock);
    if (!is_live(side) || !transition_) return;
    change(transition_->incoming.clock);
    find_bar_line_again(now);
}

void Switcher::find_bar_line_again(Instant now) {
    if (transition_ && transition_->waits_for_bar && now < transition_->fade.start)
        transition_->fade.start = live_.clock.next_bar(now);
}

}  // namespace limn::show
