#pragma once

#include "show/playlist.hpp"

namespace limn::show {

struct PlanEvent {
    /// Events at one time come in this order.
    enum class Kind : std::uint8_t { sunset, sunrise, open, look, skipped, close };
    static constexpr Names<6> kind_names{"sunset", "sunrise", "open", "look", "skipped", "close"};

    UnixTime at = 0;
    Kind kind = Kind::look;
    /// The rest are set only for a look, or one that is skipped. `line` is its place in the schedule.
    std::string look;
    std::size_t line = 0;
    double length_s = 0;
    /// Why it is skipped.
    std::string_view note;
};

struct DayPlan {
    Day day = 0;
    /// In order. An evening that runs past midnight is here whole.
    std::vector<PlanEvent> events;
    /// What is unusual about the day, in whole sentences.
    std::vector<std::string> notes;
};

/// What a playlist does on a day. It is a pure function, and the show plays what it gives.
[[nodiscard]] DayPlan plan_day(const ArmedPlaylist& armed, Day day, const TimeZone& zone);

}  // namespace limn::show
