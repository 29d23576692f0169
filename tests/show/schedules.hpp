#pragma once

#include "tests/show/fake_engine.hpp"

/// Short ways to write calendars and schedules.
namespace limn::test {

inline show::TimeOfDay clock_at(int hours, int minutes = 0, int seconds = 0) {
    return {(hours * show::hour_s) + (minutes * 60) + seconds};
}

inline show::TimeOfDay sunset_plus(int minutes) {
    return {minutes * 60, show::TimeOfDay::Base::sunset};
}

inline show::TimeOfDay sunrise_plus(int minutes) {
    return {minutes * 60, show::TimeOfDay::Base::sunrise};
}

/// It cuts, and has no length unless one is given.
inline show::LookRequest cut_to(const std::string& look, double seconds = 0) {
    return {.look = look,
            .fade_s = 0,
            .length = seconds > 0 ? std::optional(show::Length{.amount = seconds}) : std::nullopt};
}

inline show::ScheduleLine once_at(show::TimeOfDay time, show::LookRequest request) {
    return {.request = std::move(request), .at = time};
}

inline show::ScheduleLine every_minutes(int minutes, show::LookRequest request) {
    return {.request = std::move(request), .every_s = 60 * minutes};
}

inline show::Day day_named(std::string_view date) {
    return show::parse_date(date).value();
}

inline constexpr show::Weekdays friday_and_saturday{0b0110000};
inline constexpr show::Place amsterdam{52.37, 4.9};

/// Central Europe in 2027, whose clocks change at 1:00 UTC on 28 March and 31 October.
inline std::int64_t central_european_offset_s(show::UnixTime time) {
    static const show::UnixTime spring = (day_named("2027-03-28") * show::day_s) + show::hour_s;
    static const show::UnixTime autumn = (day_named("2027-10-31") * show::day_s) + show::hour_s;
    return (time >= spring && time < autumn ? 2 : 1) * show::hour_s;
}

}  // namespace limn::test
