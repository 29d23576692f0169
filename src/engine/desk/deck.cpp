#include "engine/desk/deck.hpp"

#include <utility>

namespace limn::engine {

double Transition::mix(Instant now) const {
    if (now < start) return 0;
    return now - start >= fade ? 1 : in_seconds(now - start) / in_seconds(fade);
}

Deck::Deck(bool has_two_legs, const Leg& first) : live_(copy(first)) {
    if (has_two_legs) design_ = copy(live_);
}

Leg Deck::copy(const Leg& original) {
    Leg leg = original;
    leg.copy_of = std::exchange(leg.id, ++last_id_);
    return leg;
}

Deck::Phase Deck::phase(Instant now) const {
    if (!transition_) return Phase::idle;
    return now < transition_->start ? Phase::pending : Phase::ramping;
}

Result<> Deck::refuse_in_mid_fade(Instant now) const {
    if (!transition_ || now < transition_->start) return {};
    return fail(Code::invalid, "a promote is ramping; try again when its fade ends, in {:.0f} ms",
                in_ms(transition_->start + transition_->fade - now));
}

Result<> Deck::promote(Instant now, std::chrono::nanoseconds fade, Quantize quantize) {
    LIMN_TRY(refuse_in_mid_fade(now));
    if (!leg(Side::design).plan) return fail(Code::invalid, "design has no scene to promote; load one first");
    transition_ = {.incoming = copy(leg(Side::design)),
                   .start = quantize == Quantize::bar ? live_.clock.next_bar(now) : now,
                   .fade = fade};
    return {};
}

Result<> Deck::pull(Instant now) {
    LIMN_TRY(refuse_in_mid_fade(now));
    if (!live_.plan) return fail(Code::invalid, "live has no scene to pull");
    transition_.reset();
    if (design_) design_ = copy(live_);
    return {};
}

void Deck::sync_design() {
    if (!design_) return;
    design_->clock = live_.clock;
    design_->id = ++last_id_;
    design_->copy_of = live_.id;
}

void Deck::change_clock(Side side, const std::function<void(ShowClock&)>& change) {
    change(leg(side).clock);
    if (side == Side::live && transition_) change(transition_->incoming.clock);
}

void Deck::retime(Instant now) {
    if (transition_ && now < transition_->start) transition_->start = live_.clock.next_bar(now);
}

bool Deck::advance(Instant now) {
    if (!transition_ || transition_->mix(now) < 1) return false;
    if (!previous_ || !previous_->plan) previous_ = live_;
    live_ = transition_->incoming;
    transition_.reset();
    return true;
}

bool Deck::roll_back() {
    if (!previous_ || !previous_->plan) return false;
    live_ = copy(*previous_);
    previous_.reset();
    return true;
}

}  // namespace limn::engine
