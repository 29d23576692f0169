#pragma once

#include "show/leg.hpp"
#include "sound/leg_sound.hpp"

namespace limn::sound {

/// A leg as it is heard. See show::Leg.
struct Leg {
    std::uint64_t id = 0;
    /// Null in a silent leg.
    std::shared_ptr<const LegSound> sound;
    std::shared_ptr<const Knobs> knobs = std::make_shared<Knobs>();
    show::ShowClock clock;
};

/// What the control thread wants heard on one device.
struct Mix {
    /// The leg that is there, and the one that is on its way.
    std::array<Leg, 2> legs;
    /// The second leg's share.
    show::Fade fade;
    bool is_blacked_out = false;
    show::ScheduledBlackout scheduled_blackout;
    /// How much longer the sound takes to reach the audience than the device says.
    std::chrono::nanoseconds offset{};
    /// What drives the clips' opacities, as at `now`.
    Instant now{};
    Audio audio;
    ControlStates controls;
};

/// The factor on a leg's speed that brings its picture to its sound.
struct Trim {
    /// 0 if there is none.
    std::uint64_t leg_id = 0;
    double factor = 1;
};

/// Keeps a mix's legs and a sound card in step. Samples are played one for one, and the legs' clocks are asked to
/// follow them. Only where a clock is too far off for that does the sound jump to it.
class LegFollower {
public:
    /// Mixes the block at `frame`, which leaves the loudspeaker at `heard_at`. See CardClock for `card_speed`.
    [[nodiscard]] Mixer::Block mix(const Mix& mix, Frames frame, Instant heard_at, double card_speed);
    /// As of the last block, for the legs that sounded in it.
    [[nodiscard]] const std::array<Trim, 2>& trims() const { return trims_; }
    [[nodiscard]] bool is_silent() const { return mixer_.is_silent(); }
    /// Makes the sound fade in again at the picture's time, after a gap in the output.
    void restart();

private:
    using Origins = std::array<std::optional<Frames>, 2>;

    Mixer mixer_;
    /// For each leg that sounds, the frame at which its time is 0.
    Origins origins_;
    std::array<scene::Integrators, 2> integrators_;
    std::array<Trim, 2> trims_;
    std::chrono::nanoseconds offset_{};
};

}  // namespace limn::sound
