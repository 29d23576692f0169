#pragma once

#include <bitset>
#include <optional>

#include "base/text.hpp"
#include "show/sun.hpp"

namespace limn::show {

/// Monday is the first bit.
using Weekdays = std::bitset<7>;
inline constexpr Weekdays every_day{0x7F};
inline constexpr Names<7> weekday_names{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};

/// A time such as 19:30 or sunset+0:20.
struct TimeOfDay {
    enum class Base : std::uint8_t { midnight, sunrise, sunset };

    bool operator==(const TimeOfDay&) const = default;

    /// Whether a span from `start` to this time runs past midnight. The answer is the same all year, so that a span
    /// from sunset to 22:00 is empty when the sun sets later, and does not last until the next day.
    [[nodiscard]] bool is_on_day_after(const TimeOfDay& start) const;

    /// After the base.
    int seconds = 0;
    Base base = Base::midnight;
};

/// When in each day a show is on. It may run past midnight.
struct Hours {
    bool operator==(const Hours&) const = default;

    TimeOfDay on;
    TimeOfDay off;
};

/// The time from an opening to the next closing, or from a closing to the next opening.
struct Period {
    /// Twice the day of the latest opening, and one more once that has closed. The state file holds such numbers.
    using Number = std::int64_t;

    [[nodiscard]] bool is_open() const { return number % 2 == 0; }
    [[nodiscard]] bool contains(UnixTime time) const { return begins <= time && time < ends; }

    Number number = 0;
    UnixTime begins = 0;
    UnixTime ends = 0;
};

/// When a show is open. An evening belongs to the day on which it opens.
struct Calendar {
    bool operator==(const Calendar&) const = default;

    [[nodiscard]] bool is_always_open() const { return !hours && days.all(); }
    /// A time by the sun needs the place.
    [[nodiscard]] UnixTime time_on(Day day, const TimeOfDay& time, const TimeZone& zone) const;
    /// The day's hours, whatever `days` says. With none it is the whole day. By the sun it may end before it begins.
    [[nodiscard]] Period hours_on(Day day, const TimeZone& zone) const;
    /// Nothing if the show does not open on this day.
    [[nodiscard]] std::optional<Period> evening_on(Day day, const TimeZone& zone) const;
    [[nodiscard]] Period period_at(UnixTime time, const TimeZone& zone) const;
    /// The day of the evening that is open at this time, or else of the next. It is today's if none comes in a year.
    [[nodiscard]] Day evening_from(UnixTime time, const TimeZone& zone) const;

    std::optional<Hours> hours;
    Weekdays days = every_day;
    std::optional<Place> place;
};

}  // namespace limn::show
