#pragma once

#include "base/clock.hpp"
#include "base/transport.hpp"

namespace limn::engine {

/// A leg's time, as a straight line over wall time. The control thread bends the line, and any thread that has a
/// copy can read the time off it, so no thread has to step it.
class ShowClock {
public:
    [[nodiscard]] Transport at(Instant now) const;
    /// `now` if the clock is on a bar line. Years away if it is stopped between two.
    [[nodiscard]] Instant next_bar(Instant now) const;

    /// Neither of these moves the time or the beat.
    void set_speed(Instant now, double speed);
    void set_tempo(Instant now, double bpm);

    /// Counts the beats as if this had been the tempo from time 0, as a still does.
    void restate_tempo(double bpm);
    /// Moves the nearest bar line to now.
    void resync(Instant now);

private:
    void anchor_at(Instant now);

    Instant anchor_{};
    Transport at_anchor_;
    double speed_ = 0;
};

}  // namespace limn::engine
