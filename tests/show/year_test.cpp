// A stepped clock takes the show through 2027 in central Europe, with both changes of the clocks.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/show/schedules.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using show::UnixTime;

constexpr UnixTime year_step_s = 60;

std::string happening(UnixTime time, std::string_view what) {
    static const show::TimeZone zone(central_european_offset_s);
    return fmt::format("{} {} ({}) {}", show::date_text(show::day_of(zone.local_at(time))), zone.clock_text(time), time,
                       what);
}

/// The manual's rules, as someone would follow them who looks at a wall clock once a minute and has an almanac.
std::vector<std::string> year_by_the_manual(UnixTime from, UnixTime to, bool has_hours) {
    const show::TimeZone zone(central_european_offset_s);
    std::vector<std::string> happenings;
    bool is_open = !has_hours;
    std::int64_t latest_minute = (from + central_european_offset_s(from)) / 60;
    UnixTime opening = 0;
    for (UnixTime time = from + year_step_s; time <= to; time += year_step_s) {
        const std::int64_t minute = (time + central_european_offset_s(time)) / 60;
        std::string due;
        // Each minute of the clock is dealt with once, and those that spring skips all at once.
        for (; latest_minute < minute; ++latest_minute) {
            const std::int64_t day = (latest_minute + 1) / 1440;
            const std::int64_t of_day = (latest_minute + 1) % 1440;
            if (of_day == 13 * 60) opening = show::sun_on(day, amsterdam, zone).set.at + (20 * 60);
            if (has_hours && of_day == 4 * 60 && std::exchange(is_open, false))
                happenings.push_back(happening(time, "close"));
            // 1 January 1970 was a Thursday.
            if (of_day == (22 * 60) + 45 && (day % 7 == 1 || day % 7 == 2)) due = "weekend";
            if (of_day == (2 * 60) + 15) due = "night";
            if (of_day % 30 == 0 && due.empty()) due = "piece";
        }
        if (has_hours && opening != 0 && time >= opening) {
            opening = 0;
            is_open = true;
            happenings.push_back(happening(time, "open"));
        }
        if (is_open && !due.empty()) happenings.push_back(happening(time, due));
    }
    return happenings;
}

TEST_CASE("In a whole year with both changes of the clocks, no event is missed or doubled") {
    const bool has_hours = GENERATE(true, false);
    const UnixTime from = (day_named("2027-01-01") * show::day_s) + (10 * show::hour_s) + 600;
    const UnixTime to = from + (UnixTime{365} * show::day_s);
    FakeEngine engine;
    engine.pieces = {{"piece", 170}, {"night", 200}, {"weekend", 400}};
    engine.playlist = {.entries = {cut_to("quiet", 420), cut_to("calm", 300)},
                       .calendar = {.place = amsterdam},
                       .schedule = {every_minutes(30, cut_to("piece")), once_at(clock_at(2, 15), cut_to("night")),
                                    once_at(clock_at(22, 45), cut_to("weekend"))}};
    engine.playlist.schedule[2]->days = friday_and_saturday;
    if (has_hours) engine.playlist.calendar.hours = {sunset_plus(20), clock_at(4)};
    engine.utc_offset_s = central_european_offset_s;
    engine.is_wall_clock_running = true;
    engine.wall_clock = std::chrono::seconds(from);
    engine.start({.has_playlist_flag = true});

    std::vector<std::string> seen;
    bool was_off = has_hours;
    for (UnixTime time = from + year_step_s; time <= to; time += year_step_s) {
        engine.skip(std::chrono::seconds(year_step_s));
        // The engine is killed about once a day, and each minute of the half hour has its turn.
        if (time / year_step_s % 1433 == 0) engine.start({.kind = show::StartKind::after_kill});
        engine.settle();
        const bool is_off = engine.show().playlist().is_off();
        if (std::exchange(was_off, is_off) != is_off) seen.push_back(happening(time, is_off ? "close" : "open"));
        const show::Leg& live = engine.show().leg(show::Side::live);
        if (live.has_piece() && live.clock.seconds_at(engine.now()) < 1)
            seen.push_back(happening(time, engine.live().substr(0, engine.live().find('@'))));
    }

    const std::vector<std::string> expected = year_by_the_manual(from, to, has_hours);
    CHECK(expected.size() > 6000);
    const auto [found, wanted] = std::ranges::mismatch(seen, expected);
    CHECK((found == seen.end() ? "nothing more" : *found) == (wanted == expected.end() ? "nothing more" : *wanted));
}

}  // namespace
}  // namespace limn::test
