#pragma once

#include "formats/json.hpp"
#include "show/calendar.hpp"

namespace limn::project {

/// Reads a playlist's `hours`, `days` and `place`.
[[nodiscard]] show::Calendar read_calendar(const json::Node& playlist);
/// Reads a time such as "19:30" or "sunset+0:20". One by the sun is an error unless the playlist `has_place`.
[[nodiscard]] show::TimeOfDay read_time_of_day(const json::Node& node, bool has_place);
/// A list that is not set means every day.
[[nodiscard]] show::Weekdays read_weekdays(const json::Node& list);

}  // namespace limn::project
