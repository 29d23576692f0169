#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "base/error.hpp"

namespace limn::show {

/// Seconds since midnight on 1 January 1970, in UTC.
using UnixTime = std::int64_t;
/// The same, by the clock on the wall.
using LocalTime = std::int64_t;
/// Days since 1 January 1970.
using Day = std::int64_t;

inline constexpr int hour_s = 3600;
inline constexpr int day_s = 24 * hour_s;

[[nodiscard]] Day day_of(LocalTime time);
/// Monday is 0.
[[nodiscard]] std::size_t weekday_of(Day day);
/// These two use the form YYYY-MM-DD.
[[nodiscard]] std::string date_text(Day day);
[[nodiscard]] Result<Day> parse_date(std::string_view text);

/// Converts between Unix time and the clock on the wall. It asks for each day's offsets once and remembers them, so
/// each thread needs its own copy, and only a new one sees that the machine's zone has changed.
class TimeZone {
public:
    /// Gives the seconds by which local time is ahead of UTC.
    using Offset = std::function<std::int64_t(UnixTime)>;

    explicit TimeZone(Offset offset_s) : ask_(std::move(offset_s)) {}

    [[nodiscard]] std::int64_t offset_at(UnixTime time) const;
    /// Whether the zone has changed since it was first asked about this time.
    [[nodiscard]] bool is_stale_at(UnixTime time) const { return offset_at(time) != ask_(time); }
    /// When summer time ends this stands still until the clocks have caught up, so that no time comes twice.
    [[nodiscard]] LocalTime local_at(UnixTime time) const;
    /// The first moment at which the clock has reached this time. For a time that spring skips, that is the change.
    [[nodiscard]] UnixTime unix_at(LocalTime time) const;
    /// What the clock on the wall reads, as HH:MM:SS.
    [[nodiscard]] std::string clock_text(UnixTime time) const;

private:
    /// The offsets of one day in UTC.
    struct Offsets {
        std::int64_t before = 0;
        std::int64_t after = 0;
        UnixTime change = 0;
    };

    Offset ask_;
    mutable std::map<Day, Offsets> days_;
};

}  // namespace limn::show
