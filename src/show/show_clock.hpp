#pragma once

#include "base/clock.hpp"
#include "base/transport.hpp"

namespace limn::show {

/// A leg's time, as a linear function of wall time. Any thread that has a copy can read it, so no thread has to step
/// it.
class ShowClock {
public:
    ShowClock() = default;
    /// A clock that reads `time` at `now`.
    ShowClock(Instant now, Transport time, double speed) : anchor_(now), at_anchor_(time), speed_(speed) {}

    [[nodiscard]] Transport at(Instant now) const;
    /// Gives `now` if the clock is on a bar line, or is stopped and so would never reach one.
    [[nodiscard]] Instant next_bar(Instant now) const;

    /// Neither of these moves the time or the beat.
    void set_speed(Instant now, double speed);
    void set_tempo(Instant now, double bpm);
    /// Counts the beats as if this had been the tempo from time 0, as a snapshot does.
    void restate_tempo(double bpm);
    /// Moves the nearest bar line to now.
    void resync(Instant now);

private:
    void anchor_at(Instant now);

    Instant anchor_{};
    Transport at_anchor_;
    double speed_ = 0;
};

}  // namespace limn::show
