#include "project/playlist_file.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/show.hpp"

namespace limn::test {
namespace {

/// `keys` are the playlist's own, without braces.
Result<show::Playlist> playlist_with(const std::string& keys) {
    Report warnings;
    return project::parse_playlist("{" + keys + "}", "playlist.json", warnings);
}

TEST_CASE("A playlist's days and times are read as people type them") {
    const std::string place = R"("place": {"lat": 52, "lon": 5}, )";
    const auto clean =
        playlist_with(place + R"("days": ["thu", "fri"], "hours": {"on": "sunset+0:20", "off": "sunrise-1:00"})");
    const auto typed = playlist_with(
        place +
        R"("hours": {"on": " Sunset + 00:20:00", "off": "SUNRISE -1:00 ", "days": ["Friday", " thurs", "Fri"]})");
    REQUIRE((clean && typed));
    CHECK(clean->calendar == typed->calendar);
    CHECK(clean->calendar.days == show::Weekdays(0b0011000));
    using Base = show::TimeOfDay::Base;
    CHECK(clean->calendar.hours == show::Hours{{1200, Base::sunset}, {-3600, Base::sunrise}});
}

TEST_CASE("A bad time, day, place or line of the schedule is an error that names its cause") {
    const auto [keys, cause] = GENERATE(table<std::string, std::string>({
        {R"("hours": {"on": "sunset", "off": "23:00"})", R"(hours.on: sunset needs the playlist's "place")"},
        {R"("hours": {"on": "9pm", "off": "23:00"})", "24-hour clock"},
        {R"("hours": {"on": "sunset+20", "off": "23:00"})", R"(such as "sunset+0:20")"},
        {R"("place": {"lat": 151.2, "lon": -33.9})", "swapped"},
        {R"("place": {"lat": 52, "lon": 365})", "place.lon"},
        {R"("days": ["fry"])", R"(unknown day "fry")"},
        {R"("days": "fri")", "a list of weekdays"},
        {R"("days": ["fri"], "hours": {"on": "9:00", "off": "10:00", "days": ["sat"]})", "shares no day"},
        {R"("schedule": [{"look": "a", "at": "sunrise"}])", R"(sunrise needs the playlist's "place")"},
        {R"("schedule": [{"look": "a"}])", R"(schedule[0]: needs either "at")"},
        {R"("schedule": [{"look": "a", "at": "9:00", "until": "10:00"}])", R"(go with "every_minutes")"},
        {R"("schedule": [{"look": "a", "every_minutes": 0}])", "every_minutes"},
        {R"("schedule": [{"look": "a", "every_minutes": 0.05}, {"look": "b", "every_minutes": 0.05}])", "limit"},
        {R"("entries": [{"look": "a", "minutes": 1, "seconds": 30}])", R"(has both "minutes" and "seconds")"},
    }));
    const Result<show::Playlist> playlist = playlist_with(keys);
    const std::vector<Error> errors = playlist ? playlist->errors() : std::vector{playlist.error()};
    REQUIRE(errors.size() == 1);
    CHECK_THAT(errors.front().message, Catch::Matchers::ContainsSubstring(cause));
}

TEST_CASE("A running playlist takes its file's times and keeps its own entries, in its text too") {
    const auto running = playlist_with(R"("entries": [{"look": "a", "bars": 1}])");
    const auto saved = playlist_with(R"("days": ["fri"], "schedule": [{"look": "a", "at": "21:00", "bars": 1}])");
    REQUIRE((running && saved));
    const show::Playlist corrected = project::with_times_of(*saved, *running).value_or(show::Playlist{});
    Report warnings;
    for (const show::Playlist& each : {corrected, project::parse_playlist(corrected.text, "", warnings).value()}) {
        CHECK(each.calendar == saved->calendar);
        CHECK((each.entries.size() == 1 && each.schedule.size() == 1));
    }
    CHECK(!project::with_times_of(*saved, corrected));
    // Without its schedule it would have nothing to play.
    CHECK(!project::with_times_of(*running, *saved));
}

TEST_CASE_METHOD(Show, "A mistyped look with no length is told that it does not exist") {
    write("looks/storm.json", read("scene.json"));
    const show::Playlist playlist = must(playlist_with(R"("entries": [{"look": "strom"}, {"look": "storm"}])"));
    const auto errors = project::missing_lengths(playlist, "playlist.json", project::LookFolder(folder()));
    REQUIRE(errors.size() == 2);
    CHECK_THAT(errors[0].message, ContainsSubstring(R"(entries[0]: unknown look "strom")"));
    CHECK_THAT(errors[1].message, ContainsSubstring("not a timed piece"));
}

}  // namespace
}  // namespace limn::test
