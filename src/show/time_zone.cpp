#include "show/time_zone.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <numeric>
#include <ranges>

#include "base/text.hpp"

namespace limn::show {
namespace {

/// The first second in (from, to] with another offset than `from` has. There must be one.
UnixTime find_change(UnixTime from, UnixTime to, const TimeZone::Offset& offset_s) {
    const std::int64_t offset = offset_s(from);
    while (to - from > 1) {
        const UnixTime middle = std::midpoint(from, to);
        (offset_s(middle) == offset ? from : to) = middle;
    }
    return to;
}

}  // namespace

Day day_of(LocalTime time) {
    return std::chrono::floor<std::chrono::days>(std::chrono::seconds(time)).count();
}

std::size_t weekday_of(Day day) {
    return std::chrono::weekday(std::chrono::sys_days(std::chrono::days(day))).iso_encoding() - 1;
}

std::string date_text(Day day) {
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
    return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

Result<Day> parse_date(std::string_view text) {
    std::vector<int> parts;
    for (const auto part : std::views::split(trimmed(text), '-')) {
        int number = 0;
        const char* end = part.data() + part.size();
        const bool fits = parts.empty() ? part.size() == 4 : part.size() <= 2;
        parts.push_back(fits && std::from_chars(part.data(), end, number).ptr == end ? number : 0);
    }
    if (parts.size() == 3 && parts[0] > 0) {
        const auto date = std::chrono::year(parts[0]) / parts[1] / parts[2];
        if (date.ok()) return std::chrono::sys_days(date).time_since_epoch().count();
    }
    return fail(Code::invalid, "expected a date as YYYY-MM-DD, such as 2027-12-24, found {}", quote(text));
}

std::int64_t TimeZone::offset_at(UnixTime time) const {
    const auto [found, is_new] = days_.try_emplace(day_of(time));
    Offsets& offsets = found->second;
    if (is_new) {
        const UnixTime start = found->first * day_s;
        offsets = {.before = ask_(start), .after = ask_(start + day_s)};
        if (offsets.before != offsets.after) offsets.change = find_change(start, start + day_s, ask_);
    }
    return time < offsets.change ? offsets.before : offsets.after;
}

LocalTime TimeZone::local_at(UnixTime time) const {
    const UnixTime earlier = time - (3 * hour_s);
    const std::int64_t offset = offset_at(time);
    if (offset_at(earlier) <= offset) return time + offset;
    const UnixTime change = find_change(earlier, time, std::bind_front(&TimeZone::offset_at, this));
    return std::max(time + offset, change - 1 + offset_at(earlier));
}

UnixTime TimeZone::unix_at(LocalTime time) const {
    const std::int64_t before = offset_at(time - day_s);
    const std::int64_t after = offset_at(time + day_s);
    for (const std::int64_t offset : {before, after}) {
        if (offset_at(time - offset) == offset) return time - offset;
    }
    return find_change(time - after, time - before, std::bind_front(&TimeZone::offset_at, this));
}

std::string TimeZone::clock_text(UnixTime time) const {
    const LocalTime local = time + offset_at(time);
    const std::int64_t seconds = local - (day_of(local) * day_s);
    return fmt::format("{:02}:{:02}:{:02}", seconds / hour_s, seconds / 60 % 60, seconds % 60);
}

}  // namespace limn::show
