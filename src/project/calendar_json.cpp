#include "project/calendar_json.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

namespace limn::project {
namespace {

using show::TimeOfDay;

/// Reads H:MM or H:MM:SS.
std::optional<int> parse_clock_time(std::string_view text) {
    std::vector<int> parts;
    for (const auto part : std::views::split(trimmed(text), ':')) {
        int number = -1;
        const bool is_digits =
            std::from_chars(part.data(), part.data() + part.size(), number).ptr == part.data() + part.size();
        const bool fits = parts.empty() ? number <= 24 : part.size() == 2 && number < 60;
        parts.push_back(is_digits && fits ? number : -1);
    }
    if (parts.size() == 2) parts.push_back(0);
    if (parts.size() != 3 || std::ranges::min(parts) < 0) return std::nullopt;
    return (parts[0] * show::hour_s) + (parts[1] * 60) + parts[2];
}

/// Reads what follows "sunset" or "sunrise".
std::optional<int> parse_sun_offset(std::string_view text) {
    if (text.empty()) return 0;
    const std::optional<int> seconds = parse_clock_time(text.substr(1));
    if (!seconds || *seconds >= show::day_s / 2 || (text[0] != '+' && text[0] != '-')) return std::nullopt;
    return text[0] == '+' ? *seconds : -*seconds;
}

show::Place read_place(const json::Node& node) {
    node.expect_object({"lat", "lon"});
    const json::Node lat = node["lat"];
    const json::Node lon = node["lon"];
    if (lat.is_number() && lon.is_number() && std::abs(lat.number()) > 90 && std::abs(lat.number()) <= 180 &&
        std::abs(lon.number()) <= 90) {
        lat.expected(R"(degrees from -90 to 90; "lat" and "lon" may be swapped)");
        return {};
    }
    return {lat.number_in(-90, 90), lon.number_in(-180, 180)};
}

}  // namespace

TimeOfDay read_time_of_day(const json::Node& node, bool has_place) {
    const std::string typed = node.is_string() ? in_lower_case(trimmed(node.string())) : "";
    using Named = std::pair<std::string_view, TimeOfDay::Base>;
    for (const auto& [name, base] : {Named{"sunset", TimeOfDay::Base::sunset}, {"sunrise", TimeOfDay::Base::sunrise}}) {
        if (!typed.starts_with(name)) continue;
        const std::optional<int> offset = parse_sun_offset(trimmed(std::string_view(typed).substr(name.size())));
        if (!offset) {
            node.expected(fmt::format(R"({0} with hours and minutes under 12:00, such as "{0}+0:20")", name));
        } else if (!has_place) {
            node.error(
                fmt::format(R"({} needs the playlist's "place", such as "place": {{"lat": 52.37, "lon": 4.9}})", name));
        }
        return {offset.value_or(-1), base};
    }
    if (const auto seconds = parse_clock_time(typed); seconds && *seconds <= show::day_s)
        return {*seconds % show::day_s};
    node.expected(R"(a time on the 24-hour clock, such as "19:30", or one by the sun, such as "sunset+0:20")");
    return {-1};
}

show::Weekdays read_weekdays(const json::Node& list) {
    if (!list.is_set()) return show::every_day;
    constexpr Names<7> short_names{"mon", "tue", "wed", "thu", "fri", "sat", "sun"};
    if (!list.is_array() || list.items().empty()) {
        list.expected(R"(a list of weekdays, such as ["fri", "sat"])");
        return show::every_day;
    }
    show::Weekdays days;
    for (const json::Node& item : list.items()) {
        const std::string typed = in_lower_case(trimmed(item.string()));
        const auto* const found = std::ranges::find_if(
            show::weekday_names, [&](std::string_view name) { return typed.size() >= 3 && name.starts_with(typed); });
        if (found != show::weekday_names.end()) {
            days.set(found - show::weekday_names.begin());
        } else if (item.is_string()) {
            item.unknown("day", item.string(), short_names);
        }
    }
    return days.any() ? days : show::every_day;
}

show::Calendar read_calendar(const json::Node& playlist) {
    show::Calendar calendar{.days = read_weekdays(playlist["days"])};
    if (playlist["place"].is_set()) calendar.place = read_place(playlist["place"]);
    const json::Node hours = playlist["hours"];
    if (!hours.is_set()) return calendar;
    hours.expect_object({"on", "off", "days"});
    const bool has_place = calendar.place.has_value();
    const TimeOfDay on = read_time_of_day(hours["on"], has_place);
    const TimeOfDay off = read_time_of_day(hours["off"], has_place);
    if (on == off && on.seconds != -1)
        hours.error(R"("on" and "off" are the same; to play all day, leave "hours" out)");
    calendar.hours = {on, off};
    calendar.days &= read_weekdays(hours["days"]);
    if (calendar.days.none()) hours["days"].error(R"(shares no day with the playlist's own "days"; keep one list)");
    return calendar;
}

}  // namespace limn::project
