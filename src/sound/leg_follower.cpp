#include "sound/leg_follower.hpp"

namespace limn::sound {
namespace {

/// A leg whose clock is this near to a sound that is playing carries that sound on, whatever its id. So an edit or an
/// arrival is not heard.
constexpr double max_slip_s = 0.015;
/// The share of the error that is made up in a second. An error under max_slip_s changes the pace by under 0.4%.
constexpr double catch_up_rate = 0.25;

Frames origin_near(Frames exact, std::span<const std::optional<Frames>> playing) {
    for (const std::optional<Frames>& origin : playing) {
        if (origin && std::abs(seconds_in(*origin - exact)) < max_slip_s) return *origin;
    }
    return exact;
}

}  // namespace

void LegFollower::restart() {
    mixer_.restart();
    origins_ = {};
}

Mixer::Block LegFollower::mix(const Mix& mix, Frames frame, Instant heard_at, double card_speed) {
    const Origins before = std::exchange(offset_, mix.offset) == mix.offset ? origins_ : Origins();
    const Instant at = heard_at + mix.offset;
    origins_ = {};
    trims_ = {};
    for (std::size_t index = 0; index < mix.legs.size(); ++index) {
        const Leg& leg = mix.legs[index];
        if (!leg.sound || leg.clock.speed() != 1) continue;
        const double picture_s = leg.clock.seconds_at(at);
        const Frames origin = origin_near(frame - frames_in(picture_s), before);
        const Frames position = frame - origin;
        if (position + block_frames <= 0 || leg.sound->is_over(position)) continue;
        origins_[index] = origin;
        trims_[index] = {leg.id, card_speed + (catch_up_rate * (seconds_in(position) - picture_s))};

        Transport transport = leg.clock.at(at);
        transport.seconds = seconds_in(position + block_frames);
        // Fades are read where the picture reaches the block's end, so a cut to a piece lets its first sample through.
        const Instant shown_at = at + from_seconds(transport.seconds - picture_s);
        const double incoming = mix.legs[1].id != 0 ? mix.fade.at(shown_at) : 0;
        const double open = mix.is_blacked_out ? 0 : mix.scheduled_blackout.level(shown_at);
        leg.sound->play(mixer_, origin, open * (index == 1 ? incoming : 1 - incoming),
                        {transport, mix.audio, *leg.knobs, &mix.controls, mix.now}, integrators_[index]);
    }
    return mixer_.mix(frame);
}

}  // namespace limn::sound
