#include "show/day_plan.hpp"

#include <fmt/ranges.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/show/schedules.hpp"

namespace limn::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using show::Hours;

constexpr show::Place tromso{69.65, 18.96};

/// A playlist in central Europe, with two pieces and a look that is none.
struct Planned {
    /// Each event as "HH:MM what". A look that is skipped is in brackets.
    std::string events_on(std::string_view date) {
        const show::DayPlan plan = show::plan_day(armed, day_named(date), zone);
        notes = fmt::format("{}", fmt::join(plan.notes, " "));
        std::vector<std::string> texts;
        for (const show::PlanEvent& event : plan.events) {
            std::string what(show::PlanEvent::kind_names[std::to_underlying(event.kind)]);
            if (!event.look.empty()) what = event.note.empty() ? event.look : "(" + event.look + ")";
            if (what == "still") what += fmt::format(" for {:.0f}", event.length_s / 60);
            texts.push_back(zone.clock_text(event.at).substr(0, 5) + " " + what);
        }
        return fmt::format("{}", fmt::join(texts, ", "));
    }

    show::ArmedPlaylist armed{.looks = {{"five", frozen_piece("five", 300)},
                                        {"twenty", frozen_piece("twenty", 1200)},
                                        {"still", frozen_look("still")}}};
    show::Calendar& calendar = armed.playlist.calendar;
    std::vector<Result<show::ScheduleLine>>& schedule = armed.playlist.schedule;
    show::TimeZone zone{central_european_offset_s};
    std::string notes;
};

TEST_CASE("Local time stands still when summer time ends, and leaps when it begins") {
    constexpr std::int64_t change = 1'000'000'000;
    const show::TimeZone autumn([](std::int64_t unix_s) { return unix_s < change ? 7200 : 3600; });
    const show::TimeZone spring([](std::int64_t unix_s) { return unix_s < change ? 3600 : 7200; });
    const show::LocalTime last_of_summer = autumn.local_at(change - 1);
    CHECK(last_of_summer == change + 7199);
    for (const int later : {0, 1, 1800, 3599}) CHECK(autumn.local_at(change + later) == last_of_summer);
    CHECK(autumn.local_at(change + 3600) == last_of_summer + 1);
    CHECK(spring.local_at(change) - spring.local_at(change - 1) == 3601);

    CHECK(autumn.unix_at(last_of_summer) == change - 1);
    CHECK(autumn.unix_at(last_of_summer + 1) == change + 3600);
    for (const int skipped : {0, 1800, 3600}) CHECK(spring.unix_at(change + 3600 + skipped) == change);
}

TEST_CASE("A date is read only if the calendar has it") {
    CHECK(show::date_text(day_named(" 2028-2-29 ")) == "2028-02-29");
    CHECK(show::weekday_of(day_named("2027-01-04")) == 0);
    for (const char* text : {"2027-02-29", "24-12-2027", "2027-13-01", "2027-01", "2027-01-01-01", "today", "", "--"})
        CHECK(!show::parse_date(text));
}

TEST_CASE("Openings and closings are counted in order, past midnight too, with the numbers that state files hold") {
    const show::TimeZone zone([](show::UnixTime) { return 0; });
    constexpr show::Day day = 20000;
    for (const Hours hours : {Hours{clock_at(8), clock_at(17)}, Hours{clock_at(20), clock_at(1)}}) {
        const auto number_at = [&](std::int64_t seconds) {
            return show::Calendar{hours}.period_at((day * show::day_s) + seconds, zone).number;
        };
        const int closing = hours.off.seconds + (hours.off.seconds < hours.on.seconds ? show::day_s : 0);
        CHECK(number_at(hours.on.seconds - 1) == (2 * day) - 1);
        CHECK(number_at(hours.on.seconds) == 2 * day);
        CHECK(number_at(closing - 1) == 2 * day);
        CHECK(number_at(closing) == (2 * day) + 1);
        CHECK(number_at(hours.on.seconds + show::day_s) == (2 * day) + 2);
    }
}

TEST_CASE_METHOD(Planned,
                 "An evening belongs to the day on which it opens, and the days between are one closed period") {
    calendar = {.hours = Hours{clock_at(23, 20), clock_at(0, 40)}, .days = friday_and_saturday};
    schedule = {every_minutes(30, cut_to("five")), once_at(clock_at(0, 15), cut_to("five"))};
    schedule[1]->days = show::Weekdays().set(5);
    CHECK(events_on("2027-01-08") == "23:20 open, 23:30 five, 00:00 five, 00:30 five, 00:40 close");
    CHECK(events_on("2027-01-09") == "23:20 open, 23:30 five, 00:00 five, 00:15 five, 00:30 five, 00:40 close");
    CHECK(events_on("2027-01-10").empty());
    CHECK_THAT(notes, ContainsSubstring("Sunday"));

    const show::Day sunday = day_named("2027-01-10");
    const show::Period closed = calendar.period_at((sunday + 2) * show::day_s, zone);
    CHECK(closed.begins == calendar.time_on(sunday, clock_at(0, 40), zone));
    CHECK(closed.ends == calendar.time_on(sunday + 5, clock_at(23, 20), zone));
    CHECK(calendar.evening_from(closed.begins - 1, zone) == sunday - 1);
    CHECK(calendar.evening_from(closed.begins, zone) == sunday + 5);
}

TEST_CASE_METHOD(Planned, "A line repeats on the clock, or from its own first time until its last") {
    calendar.hours = {clock_at(19, 10), clock_at(20, 10)};
    schedule = {every_minutes(15, cut_to("five"))};
    CHECK(events_on("2027-01-04") == "19:10 open, 19:15 five, 19:30 five, 19:45 five, 20:00 five, 20:10 close");
    schedule[0]->from = clock_at(18, 5);
    schedule[0]->until = clock_at(19, 50);
    CHECK(events_on("2027-01-04") == "19:10 open, 19:20 five, 19:35 five, 19:50 five, 20:10 close");
    calendar.hours.reset();
    schedule[0]->from = clock_at(23, 45);
    schedule[0]->until = clock_at(0, 20);
    CHECK(events_on("2027-01-04") == "23:45 five, 00:00 five, 00:15 five");
}

TEST_CASE_METHOD(Planned, "When the clocks change each time comes once, and a piece's length is real time") {
    calendar.hours = {clock_at(1, 30), clock_at(3, 10)};
    schedule = {every_minutes(30, cut_to("five"))};
    CHECK(events_on("2027-03-28") == "01:30 open, 01:30 five, 03:00 five, 03:10 close");
    CHECK_THAT(notes, ContainsSubstring("The clocks go forward"));
    CHECK(events_on("2027-10-31") == "01:30 open, 01:30 five, 02:00 five, 02:30 five, 03:00 five, 03:10 close");
    CHECK_THAT(notes, ContainsSubstring("The clocks go back"));
    schedule = {once_at(clock_at(1, 55), cut_to("twenty"))};
    CHECK(events_on("2027-03-28") == "01:30 open, 01:55 (twenty), 03:10 close");
    schedule = {once_at(clock_at(2, 55), cut_to("twenty"))};
    CHECK(events_on("2027-10-31") == "01:30 open, 02:55 twenty, 03:10 close");
}

TEST_CASE_METHOD(Planned, "A piece is begun only if it ends by closing time, and any other look is cut there") {
    calendar.hours = {clock_at(21), clock_at(22)};
    schedule = {once_at(clock_at(21, 55), cut_to("five")), once_at(clock_at(20), cut_to("five"))};
    CHECK(events_on("2027-01-04") == "20:00 (five), 21:00 open, 21:55 five, 22:00 close");
    schedule = {once_at(clock_at(21, 55, 1), cut_to("five")), once_at(clock_at(21, 56), cut_to("still", 600))};
    CHECK(events_on("2027-01-04") == "21:00 open, 21:55 (five), 21:56 still for 4, 22:00 close");
    schedule = {once_at(clock_at(21, 59), cut_to("five", 60))};
    CHECK(events_on("2027-01-04") == "21:00 open, 21:59 five, 22:00 close");
}

TEST_CASE_METHOD(Planned, "When lines collide, an at comes first, then the rarer line, and no piece is cut") {
    calendar.hours = {clock_at(21), clock_at(22)};
    schedule = {every_minutes(15, cut_to("five")), once_at(clock_at(21, 18), cut_to("twenty"))};
    CHECK(events_on("2027-01-04") ==
          "21:00 open, 21:00 five, 21:15 (five), 21:18 twenty, 21:30 (five), 21:45 five, 22:00 close");
    schedule[1] = every_minutes(60, cut_to("twenty"));
    CHECK(events_on("2027-01-04") ==
          "21:00 open, 21:00 twenty, 21:00 (five), 21:15 (five), 21:30 five, 21:45 five, 22:00 close");
    schedule = {once_at(clock_at(21, 20), cut_to("five")), once_at(clock_at(21, 10), cut_to("twenty")),
                once_at(clock_at(21), cut_to("still", 3600))};
    CHECK(events_on("2027-01-04") == "21:00 open, 21:00 still for 10, 21:10 twenty, 21:20 (five), 22:00 close");
    calendar.hours.reset();
    schedule = {once_at(clock_at(23, 50), cut_to("twenty")), every_minutes(720, cut_to("five"))};
    CHECK(events_on("2027-01-04") == "00:00 (five), 12:00 five, 23:50 twenty");
}

TEST_CASE_METHOD(Planned, "A line whose look cannot play is named in the notes, and takes no time from the others") {
    schedule = {once_at(clock_at(12), cut_to("still")), once_at(clock_at(12), cut_to("lost")),
                every_minutes(720, cut_to("five"))};
    CHECK(events_on("2027-01-04") == "00:00 five, 12:00 five");
    CHECK_THAT(notes, ContainsSubstring("schedule[0] is skipped: needs") && ContainsSubstring("schedule[1]"));
}

TEST_CASE_METHOD(Planned, "Hours from sunset are empty when the sun sets after closing time") {
    calendar = {.hours = Hours{sunset_plus(20), clock_at(22)}, .place = amsterdam};
    CHECK(events_on("2027-12-21") == "16:28 sunset, 16:48 open, 22:00 close");
    CHECK(notes.empty());
    CHECK(events_on("2027-06-21") == "22:06 sunset");
    CHECK_THAT(notes, ContainsSubstring("stays dark") && ContainsSubstring("22:26"));
    CHECK(!calendar.period_at(calendar.time_on(day_named("2027-06-21"), clock_at(23), zone), zone).is_open());
    calendar.hours = {sunset_plus(20), clock_at(1)};
    CHECK(events_on("2027-06-21") == "22:06 sunset, 22:26 open, 01:00 close");
    calendar.hours = {sunset_plus(20), sunrise_plus(-60)};
    CHECK(events_on("2027-06-21") == "22:06 sunset, 22:26 open, 04:18 close, 05:18 sunrise");
    calendar.hours = {clock_at(6), sunrise_plus(0)};
    CHECK(events_on("2027-12-21") == "06:00 open, 08:47 sunrise, 08:47 close, 16:28 sunset");
    CHECK(events_on("2027-06-21") == "05:17 sunrise, 22:06 sunset");
}

TEST_CASE_METHOD(Planned, "The midnight sun keeps a night's hours closed, and the polar night keeps them open") {
    calendar = {.hours = Hours{sunset_plus(0), sunrise_plus(0)}, .place = tromso};
    CHECK(events_on("2027-06-21").empty());
    CHECK_THAT(notes, ContainsSubstring("midnight sun") && ContainsSubstring("stays dark"));
    const show::Period summer = calendar.period_at(day_named("2027-06-21") * show::day_s, zone);
    CHECK(show::date_text(show::day_of(summer.begins)).starts_with("2027-05"));
    CHECK(show::date_text(show::day_of(summer.ends)).starts_with("2027-07"));

    CHECK(events_on("2027-12-21") == "11:42 open, 11:42 close");
    CHECK_THAT(notes, ContainsSubstring("polar night"));
    calendar.hours = {sunset_plus(-30), sunrise_plus(30)};
    const show::Day midwinter = day_named("2027-12-21");
    CHECK(calendar.hours_on(midwinter, zone).ends == calendar.hours_on(midwinter + 1, zone).begins);
}

TEST_CASE_METHOD(Planned, "A place far from the machine's time zone is noted") {
    calendar.place = {amsterdam.longitude, amsterdam.latitude + 20};
    CHECK_THAT(events_on("2027-01-04"), ContainsSubstring("sunset"));
    CHECK_THAT(notes, ContainsSubstring("swapped"));
}

}  // namespace
}  // namespace limn::test
