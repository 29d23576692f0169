#include "show/day_plan.hpp"

#include "show/schedule_times.hpp"

namespace limn::show {
namespace {

using Base = TimeOfDay::Base;

bool goes_by(const Playlist& playlist, Base base) {
    const auto has_base = [&](const std::optional<TimeOfDay>& time) { return time && time->base == base; };
    const std::optional<Hours>& hours = playlist.calendar.hours;
    return (hours && (has_base(hours->on) || has_base(hours->off))) ||
           std::ranges::any_of(playlist.schedule, [&](const Result<ScheduleLine>& line) {
               return line && (has_base(line->at) || has_base(line->from) || has_base(line->until));
           });
}

void add_sun_event(DayPlan& plan, const SunEvent& event, PlanEvent::Kind kind, const TimeZone& zone) {
    if (event.kind == SunEvent::Kind::crosses) {
        plan.events.push_back({event.at, kind});
        return;
    }
    const bool stays_up = event.kind == SunEvent::Kind::stays_up;
    plan.notes.push_back(fmt::format("There is no {0}, since the sun does not {1}. {2}, when it is {3}, counts as {0}.",
                                     PlanEvent::kind_names[std::to_underlying(kind)],
                                     stays_up ? "set (midnight sun)" : "rise (polar night)", zone.clock_text(event.at),
                                     stays_up ? "lowest" : "highest"));
}

void add_sun(DayPlan& plan, const Playlist& playlist, const Place& place, const TimeZone& zone) {
    const SunDay sun = sun_on(plan.day, place, zone);
    add_sun_event(plan, sun.set, PlanEvent::Kind::sunset, zone);
    if (goes_by(playlist, Base::sunrise)) {
        // The sunrise that matters to a night is the one that ends it.
        const std::optional<Hours>& hours = playlist.calendar.hours;
        const bool is_next_days =
            hours && TimeOfDay{.base = Base::sunrise}.is_on_day_after(hours->on) && hours->on.base != Base::sunrise;
        add_sun_event(plan, is_next_days ? sun_on(plan.day + 1, place, zone).rise : sun.rise, PlanEvent::Kind::sunrise,
                      zone);
    }
    // In the far west of China, which has the widest zone, noon is a little over three hours late.
    constexpr int max_noon_error_s = 7 * hour_s / 2;
    if (std::abs(zone.local_at(sun.noon) - (plan.day * day_s) - (day_s / 2)) > max_noon_error_s) {
        plan.notes.push_back(fmt::format(
            "At this place the sun is highest at {} by this machine's clock. Check the machine's time zone, that lat "
            "and lon are not swapped, and that west is below 0.",
            zone.clock_text(sun.noon)));
    }
}

void add_hours(DayPlan& plan, const Calendar& calendar, const TimeZone& zone) {
    const Period hours = calendar.hours_on(plan.day, zone);
    if (hours.begins < hours.ends) {
        plan.events.push_back({hours.begins, PlanEvent::Kind::open});
        plan.events.push_back({hours.ends, PlanEvent::Kind::close});
        return;
    }
    plan.notes.push_back(fmt::format("The wall stays dark, since the opening at {} is not before the closing at {}.",
                                     zone.clock_text(hours.begins), zone.clock_text(hours.ends)));
}

void note_clock_change(DayPlan& plan, const TimeZone& zone) {
    const std::int64_t change_s = zone.offset_at(plan.events.back().at) - zone.offset_at(plan.events.front().at);
    if (change_s > 0)
        plan.notes.emplace_back("The clocks go forward. What is due in the time that they skip comes at the change.");
    if (change_s < 0)
        plan.notes.emplace_back(
            "The clocks go back. Each time comes once, so nothing is due in the time that they repeat.");
}

}  // namespace

DayPlan plan_day(const ArmedPlaylist& armed, Day day, const TimeZone& zone) {
    const Playlist& playlist = armed.playlist;
    const Calendar& calendar = playlist.calendar;
    DayPlan plan{.day = day};
    for (std::size_t line = 0; line < playlist.schedule.size(); ++line) {
        if (const Result<LookPtr> look = armed.scheduled_look(line); !look)
            plan.notes.push_back(fmt::format("schedule[{}] is skipped: {}", line, look.error().message));
    }
    if (!calendar.days[weekday_of(day)]) {
        std::string weekday(weekday_names[weekday_of(day)]);
        weekday[0] = static_cast<char>(std::toupper(weekday[0]));
        plan.notes.push_back(fmt::format("The wall stays dark, since {} is not one of the playlist's days.", weekday));
        return plan;
    }
    if (calendar.place) add_sun(plan, playlist, *calendar.place, zone);
    if (!calendar.is_always_open()) add_hours(plan, calendar, zone);
    plan.events.append_range(scheduled_looks_on(armed, day, zone));
    if (calendar.is_always_open() && playlist.schedule.empty())
        plan.notes.emplace_back("The playlist has no hours and no schedule, so its entries play all day.");
    std::ranges::stable_sort(plan.events, {}, [](const PlanEvent& event) { return std::pair(event.at, event.kind); });
    if (!plan.events.empty()) note_clock_change(plan, zone);
    return plan;
}

}  // namespace limn::show
