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

    /// It reads 0 until it has begun.
    [[nodiscard]] Transport at(Instant now) const;
    /// Below 0 while it has yet to begin.
    [[nodiscard]] double seconds_at(Instant now) const;
    [[nodiscard]] bool is_paused() const { return is_paused_; }
    /// Its seconds for each second of wall time, without the trim.
    [[nodiscard]] double speed() const { return is_paused_ ? 0 : speed_; }
    [[nodiscard]] double trim() const { return trim_; }
    /// Gives `now` if the clock is on a bar line, or is stopped and so would never reach one.
    [[nodiscard]] Instant next_bar(Instant now) const;

    /// None of these four moves the time or the beat.
    void set_paused(Instant now, bool is_paused);
    /// A factor near 1 on the speed, by which the clock keeps step with a sound card.
    void set_trim(Instant now, double trim);
    void set_speed(Instant now, double speed);
    void set_tempo(Instant now, double bpm);
    /// Counts the beats as if this had been the tempo from time 0, as a snapshot does.
    void restate_tempo(double bpm, double beat_offset = 0);
    void seek(Instant now, double seconds);
    /// Moves the nearest bar line to now.
    void resync(Instant now);

private:
    void anchor_at(Instant now);

    Instant anchor_{};
    Transport at_anchor_;
    double speed_ = 0;
    double trim_ = 1;
    bool is_paused_ = false;
};

}  // namespace limn::show
