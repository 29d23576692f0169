#include "show/playlist_progress.hpp"

namespace limn::show {
namespace {

double bars_a_second(const Leg& leg, Instant now) {
    return leg.clock.speed() * leg.clock.at(now).bpm / 60 / beats_per_bar;
}

}  // namespace

LookPtr PlaylistProgress::current_look() const {
    if (!armed || !current || (!current->index && !current->scheduled_at)) return nullptr;
    if (current->index) return armed->look_at(*current->index).value_or(nullptr);
    const auto found = armed->looks.find(current->look);
    return found == armed->looks.end() ? nullptr : found->second.value_or(nullptr);
}

std::uint64_t PlaylistProgress::next_round() const {
    const std::size_t count = std::max<std::size_t>(armed->playlist.entries.size(), 1);
    return (step + (has_begun_step() ? 1 : 0) + count - 1) / count * count;
}

bool PlaylistProgress::is_current_look_on(const Leg& live) const {
    const LookPtr look = current_look();
    return look ? is_same_look(look, live.look) : is_current_piece_on(live);
}

bool PlaylistProgress::is_current_piece_on(const Leg& live) const {
    return current && live.has_piece() && live.look->id == current->piece;
}

double PlaylistProgress::remaining_s(const Leg& live, Instant now) const {
    if (!current) return 0;
    const Length& length = current->length;
    if (is_current_piece_on(live)) return std::max(length.amount - live.clock.seconds_at(now), 0.0);
    const double left = (1 - done) * length.amount;
    if (length.unit == Length::Unit::seconds) return left;
    const double bars = live.clock.at(now).bars();
    const double to_bar_line = std::round(bars + left) - bars;
    return to_bar_line > 0 ? to_bar_line / bars_a_second(live, now) : 0;
}

double PlaylistProgress::scheduled_piece_left_s(const Leg& live, Instant now) const {
    if (!current || !current->scheduled_at || !is_current_piece_on(live)) return 0;
    return std::min(current->length.amount, live.look->length_s.value_or(0)) - live.clock.seconds_at(now);
}

void PlaylistProgress::pass_time(const Leg& live, Instant now, double seconds) {
    if (!current) return;
    const Length& length = current->length;
    const double rate = length.unit == Length::Unit::bars ? bars_a_second(live, now) : 1;
    const double share = is_current_piece_on(live) ? live.clock.seconds_at(now) / length.amount
                                                   : done + (seconds * rate / length.amount);
    done = std::clamp(share, 0.0, 1.0);
}

void PlaylistProgress::catch_up(double unix_s) {
    if (!current || !current->scheduled_at) return;
    const double played_s = unix_s - static_cast<double>(*current->scheduled_at);
    done = played_s < -1 ? 1 : std::clamp(played_s / current->length.amount, 0.0, 1.0);
}

double PlaylistProgress::place_in(const Look& live) const {
    const double end_s = live.length_s.value_or(0);
    if (!current || current->piece != live.id) return state == State::playing ? end_s : 0;
    return done < 1 ? done * current->length.amount : std::max(current->length.amount, end_s);
}

}  // namespace limn::show
