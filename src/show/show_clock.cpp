#include "show/show_clock.hpp"

#include <algorithm>
#include <cmath>

namespace limn::show {

Transport ShowClock::at(Instant now) const {
    Transport transport = at_anchor_;
    transport.seconds = std::max(seconds_at(now), 0.0);
    return transport;
}

double ShowClock::seconds_at(Instant now) const {
    return at_anchor_.seconds + (in_seconds(now - anchor_) * speed() * trim_);
}

Instant ShowClock::next_bar(Instant now) const {
    constexpr double rounding = 1e-9;
    constexpr double max_wait_s = 1e9;
    const double bars = at(now).bars();
    const double bars_to_go = std::ceil(bars - rounding) - bars;
    if (bars_to_go < rounding || speed() == 0) return now;
    return now +
           from_seconds(std::min(bars_to_go * beats_per_bar * 60 / at_anchor_.bpm / (speed_ * trim_), max_wait_s));
}

void ShowClock::anchor_at(Instant now) {
    at_anchor_.seconds = seconds_at(now);
    anchor_ = now;
}

void ShowClock::set_paused(Instant now, bool is_paused) {
    anchor_at(now);
    is_paused_ = is_paused;
}

void ShowClock::set_trim(Instant now, double trim) {
    anchor_at(now);
    trim_ = trim;
}

void ShowClock::set_speed(Instant now, double speed) {
    anchor_at(now);
    speed_ = speed;
}

void ShowClock::set_tempo(Instant now, double bpm) {
    anchor_at(now);
    const double beats = at_anchor_.beats();
    at_anchor_.bpm = bpm;
    at_anchor_.beat_offset += beats - at_anchor_.beats();
}

void ShowClock::restate_tempo(double bpm, double beat_offset) {
    at_anchor_.bpm = bpm;
    at_anchor_.beat_offset = beat_offset;
}

void ShowClock::seek(Instant now, double seconds) {
    anchor_ = now;
    at_anchor_.seconds = seconds;
}

void ShowClock::resync(Instant now) {
    anchor_at(now);
    at_anchor_.beat_offset += (std::round(at_anchor_.bars()) * beats_per_bar) - at_anchor_.beats();
}

}  // namespace limn::show
