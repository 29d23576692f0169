#include "show/calendar.hpp"

#include <algorithm>

namespace limn::show {
namespace {

/// The midnight sun can keep a show closed for months.
constexpr Day max_closed_days = 370;

}  // namespace

bool TimeOfDay::is_on_day_after(const TimeOfDay& start) const {
    constexpr int noon_s = 12 * hour_s;
    if (base == start.base) return seconds <= start.seconds;
    if (base == Base::sunset) return false;
    if (base == Base::sunrise) return start.base == Base::sunset || start.seconds >= noon_s;
    // After sunset any time of the morning is the next day's, and after sunrise only one in the small hours.
    return seconds < (start.base == Base::sunset ? noon_s : 3 * hour_s);
}

UnixTime Calendar::time_on(Day day, const TimeOfDay& time, const TimeZone& zone) const {
    if (time.base == TimeOfDay::Base::midnight) return zone.unix_at((day * day_s) + time.seconds);
    const SunDay sun = sun_on(day, place.value_or(Place{}), zone);
    return (time.base == TimeOfDay::Base::sunrise ? sun.rise : sun.set).at + time.seconds;
}

Period Calendar::hours_on(Day day, const TimeZone& zone) const {
    const auto [on, off] = hours.value_or(Hours{});
    Period period{2 * day, time_on(day, on, zone), time_on(day + (off.is_on_day_after(on) ? 1 : 0), off, zone)};
    // In the polar night, hours from before sunset until after sunrise would overlap the next day's.
    if (days[weekday_of(day + 1)]) period.ends = std::min(period.ends, time_on(day + 1, on, zone));
    return period;
}

std::optional<Period> Calendar::evening_on(Day day, const TimeZone& zone) const {
    if (!days[weekday_of(day)]) return std::nullopt;
    const Period period = hours_on(day, zone);
    return period.begins < period.ends ? std::optional(period) : std::nullopt;
}

Period Calendar::period_at(UnixTime time, const TimeZone& zone) const {
    const Day today = day_of(zone.local_at(time));
    Period closed{.number = -1, .begins = time - (max_closed_days * day_s), .ends = time + (max_closed_days * day_s)};
    if (const auto next = evening_on(evening_from(time, zone), zone); next && time < next->ends) {
        if (next->contains(time)) return *next;
        closed.ends = next->begins;
    }
    for (Day day = today + 1; day > today - max_closed_days; --day) {
        if (const auto last = evening_on(day, zone); last && last->ends <= time)
            return {last->number + 1, last->ends, closed.ends};
    }
    return closed;
}

Day Calendar::evening_from(UnixTime time, const TimeZone& zone) const {
    const Day today = day_of(zone.local_at(time));
    for (Day day = today - 2; day < today + max_closed_days; ++day) {
        if (const auto evening = evening_on(day, zone); evening && time < evening->ends) return day;
    }
    return today;
}

}  // namespace limn::show
