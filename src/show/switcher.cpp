#include "show/switcher.hpp"

namespace limn::show {
namespace {

using Cause = Take::Cause;

bool starts_from_zero(const Leg& live, const Take& take) {
    if (take.look->is_piece()) return !take.clock || take.cause == Cause::promote;
    return !take.clock && (take.rewinds || !live.look);
}

bool waits_for_bar(const Leg& live, const Take& take) {
    return take.quantize == Quantize::bar && live.look;
}

/// Gives a leg's clock the speed that its look asks for, and a timed piece's own beats.
void fit_clock(Leg& leg, Instant now) {
    leg.clock.set_speed(now, leg.speed());
    leg.clock.set_trim(now, 1);
    if (leg.has_piece()) leg.clock.restate_tempo(leg.look->bpm, leg.look->beginning().beat_offset);
}

}  // namespace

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
    if (!queued_) return transition_->incoming;
    return leg_after(transition_->incoming, *queued_, now, std::max(now, queued_->earliest));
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
    Leg leg{.id = take.clock ? take.clock_leg : live.id,
            .look = take.look,
            .knobs = std::make_shared<Knobs>(std::move(knobs)),
            .clock = take.clock.value_or(live.clock)};
    fit_clock(leg, now);
    // A new look always moves, however the author or the operator left the clock.
    if (take.cause == Cause::promote || (take.cause == Cause::saved_look && !take.clock))
        leg.clock.set_paused(now, false);

    // A tempo that was set by hand lasts through the looks that were written for the same one.
    const bool keeps_tempo = live.look && live.look->bpm == take.look->bpm;
    const double bpm = keeps_tempo ? live.clock.at(now).bpm : take.look->bpm;
    if (starts_from_zero(live, take)) {
        leg.id = 0;
        leg.clock = {start, leg.has_piece() ? take.look->beginning() : Transport{.bpm = bpm}, leg.speed()};
    } else if (take.clock || keeps_tempo) {
        return leg;
    } else if (take.cause == Cause::edit) {
        leg.clock.restate_tempo(bpm);
    } else {
        leg.clock.set_tempo(start, bpm);
    }
    return leg;
}

std::chrono::nanoseconds Switcher::lead_of(const Look& look) const {
    using std::chrono::nanoseconds;
    if (look.has_sound) return std::max<nanoseconds>(sound_lead_, clip_lead);
    return look.has_clips ? clip_lead : nanoseconds();
}

Instant Switcher::start_of(Instant now, const Take& take) const {
    // Design's clips are playing already. A saved look's, and a piece's first frames, are decoded only from now on.
    const bool needs_lead = take.cause == Cause::saved_look || (take.look->is_piece() && starts_from_zero(live_, take));
    const Instant earliest = std::max(take.earliest, needs_lead ? now + lead_of(*take.look) : now);
    return waits_for_bar(live_, take) ? live_.clock.next_bar(earliest) : earliest;
}

void Switcher::begin_transition(Instant now, const Take& take) {
    const Instant start = start_of(now, take);
    // When the engine starts, live is black, so the look shows at once. A piece stands on its first frame until
    // `start`.
    transition_ = {.incoming = with_new_id(leg_after(live_, take, now, start)),
                   .cause = take.cause,
                   .fade = {take.cause == Cause::start ? now : start, take.fade},
                   .waits_for_bar = waits_for_bar(live_, take),
                   .starts_clock = starts_from_zero(live_, take)};
}

void Switcher::hurry_fade(Instant now) {
    if (!transition_ || transition_->fade.start + transition_->fade.length <= now + hurried_fade) return;
    // The fade keeps its present mix, and becomes steeper.
    Fade& fade = transition_->fade;
    fade.length = from_seconds(in_seconds(hurried_fade) / (1 - fade.at(now)));
    fade.start = now + hurried_fade - fade.length;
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
    const bool becomes_piece = look->is_piece() && !design_->has_piece();
    const bool ceases_to_be_piece = !look->is_piece() && design_->has_piece();
    if (clock || !design_->look) {
        design_->clock = clock.value_or(ShowClock(now, {.bpm = look->bpm}, 0));
    } else if (design_->look->bpm != look->bpm || ceases_to_be_piece) {
        // A tempo that was set by hand lasts until the scene's own is edited.
        design_->clock.restate_tempo(look->bpm);
    }
    design_->look = std::move(look);
    fit_clock(*design_, now);
    if (becomes_piece && !clock) seek(now, Side::design, 0);
    // Only a piece's author expects to find the clock stopped.
    if (ceases_to_be_piece) design_->clock.set_paused(now, false);
}

void Switcher::sync_design(Instant now) {
    if (!design_) return;
    design_ = with_new_id({.id = live_.id, .look = design_->look, .knobs = design_->knobs, .clock = live_.clock});
    fit_clock(*design_, now);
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
        const double speed_before = leg.speed();
        leg.knobs = std::make_shared<Knobs>(std::move(knobs));
        if (leg.look && leg.speed() != speed_before) leg.clock.set_speed(now, leg.speed());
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

void Switcher::change_beat(Instant now, Side side, const std::function<void(ShowClock&)>& change) {
    if (Leg& leg = mutable_leg(side); !leg.has_piece()) change(leg.clock);
    if (!is_live(side) || !transition_) return;
    if (!transition_->incoming.has_piece()) change(transition_->incoming.clock);
    find_bar_line_again(now);
}

void Switcher::set_paused(Instant now, Side side, bool is_paused) {
    mutable_leg(side).clock.set_paused(now, is_paused);
    if (!is_live(side) || !transition_) return;
    transition_->incoming.clock.set_paused(now, is_paused);
    find_bar_line_again(now);
}

void Switcher::seek(Instant now, Side side, double seconds) {
    const bool is_incoming = is_live(side) && transition_ && now >= transition_->fade.start;
    Leg& leg = is_incoming ? transition_->incoming : mutable_leg(side);
    leg.id = 0;
    leg.clock.seek(now, seconds);
    leg = with_new_id(leg);
    if (is_live(side)) find_bar_line_again(now);
}

void Switcher::trim_clock(Instant now, std::uint64_t leg_id, double trim) {
    if (live_.id == leg_id) live_.clock.set_trim(now, trim);
    if (design_ && design_->id == leg_id) design_->clock.set_trim(now, trim);
    if (transition_ && transition_->incoming.id == leg_id) transition_->incoming.clock.set_trim(now, trim);
}

void Switcher::find_bar_line_again(Instant now) {
    if (!transition_ || !transition_->waits_for_bar || now >= transition_->fade.start) return;
    Instant& start = transition_->fade.start;
    const Instant earliest = transition_->starts_clock ? now + lead_of(*transition_->incoming.look) : now;
    // A start that is due within the lead stays, since its first sound is on its way to the audience.
    if (start > earliest) start = live_.clock.next_bar(earliest);
    if (transition_->starts_clock) transition_->incoming.clock.seek(start, 0);
}

}  // namespace limn::show
