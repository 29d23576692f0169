#include "show/schedule_times.hpp"

namespace limn::show {
namespace {

/// One evening, or one whole day of a playlist that is always open.
struct EveningTimes {
    /// Of the day's and the next day's, the one that is in the evening or nearer to it.
    [[nodiscard]] Day day_with(const TimeOfDay& time) const {
        if (calendar.is_always_open()) return day;
        const auto distance = [&](Day each) {
            const UnixTime at = calendar.time_on(each, time, zone);
            return std::max({period.begins - at, at + 1 - period.ends, UnixTime{0}});
        };
        return distance(day + 1) < distance(day) ? day + 1 : day;
    }

    [[nodiscard]] UnixTime time_of(const TimeOfDay& time) const { return calendar.time_on(day_with(time), time, zone); }

    /// The latest time of a line that repeats.
    [[nodiscard]] UnixTime last_of(const ScheduleLine& line) const {
        if (!line.until) return period.ends - 1;
        UnixTime last = time_of(*line.until);
        if (line.from) {
            const bool is_next_day = line.until != line.from && line.until->is_on_day_after(*line.from);
            last = calendar.time_on(day_with(*line.from) + (is_next_day ? 1 : 0), *line.until, zone);
        }
        return calendar.is_always_open() ? last : std::min(last, period.ends - 1);
    }

    [[nodiscard]] std::vector<UnixTime> times_of(const ScheduleLine& line) const {
        if (line.at) return {time_of(*line.at)};
        // It counts by the clock on the wall, so the hour that autumn repeats has each time once.
        LocalTime local = day * day_s;
        if (line.from && line.from->base == TimeOfDay::Base::midnight) {
            local = (day_with(*line.from) * day_s) + line.from->seconds;
        } else if (line.from) {
            local = zone.local_at(time_of(*line.from));
        }
        std::vector<UnixTime> times;
        for (const UnixTime last = last_of(line); zone.unix_at(local) <= last; local += line.every_s) {
            // All the times that spring skips fall on the moment of the change.
            const UnixTime at = zone.unix_at(local);
            if (at >= period.begins && (times.empty() || times.back() != at)) times.push_back(at);
        }
        return times;
    }

    const Calendar& calendar;
    const TimeZone& zone;
    Day day = 0;
    Period period;
};

/// One time of one line.
struct Showing {
    [[nodiscard]] double ends() const { return static_cast<double>(at) + length_s; }

    UnixTime at = 0;
    Day day = 0;
    std::size_t line = 0;
    /// It is 0 for an `at`.
    int every_s = 0;
    double length_s = 0;
    /// See LookRequest::uncut_s.
    double uncut_s = 0;
    std::string_view why_skipped;
};

/// Ends a showing by this time. It is skipped for the reason given if that would cut a piece short.
void end_by(Showing& showing, UnixTime end, std::string_view reason) {
    constexpr double rounding_s = 1e-3;
    const auto available_s = static_cast<double>(end - showing.at);
    if (showing.uncut_s > available_s + rounding_s) {
        showing.why_skipped = reason;
    } else {
        showing.length_s = std::min(showing.length_s, available_s);
    }
}

void add_showings(std::vector<Showing>& showings, const ArmedPlaylist& armed, Day day, const TimeZone& zone) {
    const Calendar& calendar = armed.playlist.calendar;
    const std::optional<Period> evening = calendar.evening_on(day, zone);
    if (!evening) return;
    const EveningTimes times{calendar, zone, day, *evening};
    for (std::size_t index = 0; index < armed.playlist.schedule.size(); ++index) {
        const Result<LookPtr> look = armed.scheduled_look(index);
        if (!look) continue;
        const ScheduleLine& line = *armed.playlist.schedule[index];
        if (!line.days[weekday_of(day)]) continue;
        for (const UnixTime at : times.times_of(line)) {
            Showing& showing = showings.emplace_back(Showing{.at = at,
                                                             .day = day,
                                                             .line = index,
                                                             .every_s = line.every_s,
                                                             .length_s = line.request.seconds_with(**look),
                                                             .uncut_s = line.request.uncut_s(**look)});
            if (calendar.is_always_open()) continue;
            if (evening->contains(at)) {
                end_by(showing, evening->ends, "it would run past closing time");
            } else {
                showing.why_skipped = "it is outside the hours";
            }
        }
    }
}

/// Gives each showing its time unless one with a better claim has it: an `at`, then the rarer, then the earlier.
void settle_collisions(std::vector<Showing>& showings) {
    std::ranges::sort(showings, {}, [](const Showing& each) {
        return std::tuple(each.every_s != 0, -each.every_s, each.at, each.line);
    });
    std::map<UnixTime, Showing*> placed;
    for (Showing& showing : showings) {
        if (!showing.why_skipped.empty()) continue;
        const auto after = placed.upper_bound(showing.at);
        Showing* before = after == placed.begin() ? nullptr : std::prev(after)->second;
        const bool overlaps = before != nullptr && before->ends() > static_cast<double>(showing.at);
        // An `at` cuts into a look that is no piece.
        const bool cuts = overlaps && showing.every_s == 0 && before->at < showing.at &&
                          before->uncut_s <= static_cast<double>(showing.at - before->at);
        if (overlaps && !cuts) {
            showing.why_skipped = "another scheduled look has the wall";
        } else if (after != placed.end()) {
            end_by(showing, after->first, "another scheduled look would cut it short");
        }
        if (!showing.why_skipped.empty()) continue;
        if (cuts) end_by(*before, showing.at, {});
        placed.emplace_hint(after, showing.at, &showing);
    }
}

}  // namespace

std::vector<PlanEvent> scheduled_looks_on(const ArmedPlaylist& armed, Day day, const TimeZone& zone) {
    // With no closing between them, one day's looks can collide with the next one's.
    const Day reach = armed.playlist.calendar.is_always_open() ? 1 : 0;
    std::vector<Showing> showings;
    for (Day each = day - reach; each <= day + reach; ++each) add_showings(showings, armed, each, zone);
    settle_collisions(showings);
    std::vector<PlanEvent> events;
    for (const Showing& showing : showings) {
        if (showing.day != day) continue;
        events.push_back({.at = showing.at,
                          .kind = showing.why_skipped.empty() ? PlanEvent::Kind::look : PlanEvent::Kind::skipped,
                          .look = armed.playlist.schedule[showing.line]->request.look,
                          .line = showing.line,
                          .length_s = showing.length_s,
                          .note = showing.why_skipped});
    }
    return events;
}

}  // namespace limn::show
