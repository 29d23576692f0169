#include "show/wall_clock.hpp"

namespace limn::show {

void WallClock::read(const Environment& environment, const Calendar& calendar, std::optional<LocalTime>& closed_at) {
    const double before_s = std::exchange(unix_s_, environment.unix_s());
    const auto now = static_cast<UnixTime>(unix_s_);
    // Asking for the machine's zone may read the disk, so that is done once a second and not at each tick.
    if (!zone_ || (now != static_cast<UnixTime>(before_s) && zone_->is_stale_at(now))) {
        zone_ = std::make_shared<TimeZone>(environment.time_zone());
        period_.reset();
    }
    if (std::exchange(calendar_, calendar) != calendar) period_.reset();
    const LocalTime local_before = std::exchange(local_, zone_->local_at(now));
    if (calendar.is_always_open()) return;

    const bool is_put_back = closed_at && local_ < *closed_at && *closed_at - local_ <= max_step_back_s;
    const UnixTime time = is_put_back ? zone_->unix_at(*closed_at) : now;
    if (period_ && period_->contains(time)) return;
    const Period period = calendar.period_at(time, *zone_);
    constexpr LocalTime max_tick_s = 60;
    if (!period.is_open() && period_number() == period.number - 1 && local_ - local_before <= max_tick_s &&
        !is_put_back)
        closed_at = local_;
    period_ = period;
}

std::optional<Period::Number> WallClock::period_number() const {
    return period_ ? std::optional(period_->number) : std::nullopt;
}

double WallClock::until_closing_s() const {
    return period_ && period_->is_open() ? static_cast<double>(period_->ends) - unix_s_ : INFINITY;
}

}  // namespace limn::show
