// The reference times are from the U.S. Naval Observatory's tables "Rise and Set for the Sun", in Universal Time. Those
// of 2019 are as kept in github.com/cosinekitty/astronomy (generate/riseset), and those of 2020 as kept in
// github.com/klausbrunner/solarpositioning (src/test/resources).
#include "show/sun.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <sstream>

namespace limn::test {
namespace {

using show::SunEvent;

struct Almanac {
    const char* name;
    show::Place place;
    int year;
    int day_of_month;
    /// The table's row for that day: each month's rise and set, as HHMM. Stars mean that the sun stays up, and dashes
    /// that it stays down.
    const char* row;
};

constexpr double degrees_of(int whole, int minutes) {
    return whole + (minutes / 60.0);
}

// clang-format off
constexpr auto almanacs = std::to_array<Almanac>({
    {"Singapore", {degrees_of(1, 17), degrees_of(103, 50)}, 2020, 21,
     "2314 1118  2316 1121  2308 1115  2259 1108  2256 1107  2301 1112  2306 1117  2303 1112  2254 1101  2247 1052  2249 1052  2302 1104"},
    {"29 N", {29, -81}, 2019, 15,
     "1219 2248  1203 2314  1134 2332  1058 2350  1033 0008  1025 0024  1035 0025  1053 0005  1109 2329  1125 2254  1147 2230  1210 2228"},
    {"Auckland", {-degrees_of(36, 50), degrees_of(174, 48)}, 2020, 21,
     "1724 0740  1758 0711  1826 0631  1852 0547  1918 0518  1934 0512  1927 0527  1855 0552  1810 0616  1727 0643  1659 0715  1659 0740"},
    {"60 S", {-60, -150}, 2019, 21,
     "1327 0656  1451 0537  1603 0413  1717 0242  1826 0128  1906 0058  1838 0134  1723 0242  1551 0354  1421 0507  1301 0630  1232 0724"},
    {"60 N", {60, 0}, 2019, 21,
     "0838 1545  0722 1706  0600 1816  0427 1932  0310 2045  0236 2128  0315 2056  0428 1937  0541 1804  0653 1635  0812 1519  0902 1454"},
    {"Anchorage", {degrees_of(61, 13), -degrees_of(149, 52)}, 2020, 21,
     "1846 0134  1725 0259  1555 0416  1418 0537  1256 0655  1220 0742  1306 0706  1425 0541  1543 0403  1700 0230  1823 0109  1914 0041"},
    {"80 N", {80, 0}, 2019, 10,
     "---- ----  ---- ----  0728 1657  0204 2214  **** ****  **** ****  **** ****  **** ****  0333 2013  0806 1525  ---- ----  ---- ----"},
    {"80 N", {80, 0}, 2019, 25,
     "---- ----  0956 1433  0508 1910  **** ****  **** ****  **** ****  **** ****  **** ****  0550 1749  ---- ----  ---- ----  ---- ----"},
});
// clang-format on

const show::TimeZone& universal_time() {
    static const show::TimeZone zone([](show::UnixTime) { return 0; });
    return zone;
}

/// Far from Greenwich, an event on a date in Universal Time may belong to the solar day before or after.
std::int64_t error_s(const Almanac& almanac, show::Day day, SunEvent show::SunDay::* event, int hhmm) {
    const show::UnixTime published = (day * show::day_s) + (hhmm / 100 * show::hour_s) + (hhmm % 100 * 60);
    std::int64_t least = show::day_s;
    for (const show::Day each : {day - 1, day, day + 1}) {
        const SunEvent found = show::sun_on(each, almanac.place, universal_time()).*event;
        if (found.kind == SunEvent::Kind::crosses) least = std::min(least, std::abs(found.at - published));
    }
    return least;
}

TEST_CASE("Sunrise and sunset are within a minute of the Naval Observatory's tables, in every month") {
    const Almanac almanac = almanacs.at(GENERATE(Catch::Generators::values({0, 1, 2, 3, 4, 5, 6, 7})));
    std::istringstream row(almanac.row);
    for (int month = 1; month <= 12; ++month) {
        const show::Day day = *show::parse_date(fmt::format("{}-{}-{}", almanac.year, month, almanac.day_of_month));
        for (const auto event : {&show::SunDay::rise, &show::SunDay::set}) {
            std::string cell;
            REQUIRE(row >> cell);
            CAPTURE(almanac.name, month, cell);
            const SunEvent::Kind kind = (show::sun_on(day, almanac.place, universal_time()).*event).kind;
            CHECK((kind == SunEvent::Kind::stays_up) == (cell == "****"));
            CHECK((kind == SunEvent::Kind::stays_down) == (cell == "----"));
            if (kind == SunEvent::Kind::crosses) CHECK(error_s(almanac, day, event, std::stoi(cell)) <= 60);
        }
    }
}

TEST_CASE("The sun's day is the clock's day on both sides of the date line") {
    // Kiritimati and Honolulu share a longitude, and their clocks are a whole day apart.
    const int hours_ahead = GENERATE(14, -10);
    const show::TimeZone zone([&](show::UnixTime) { return hours_ahead * show::hour_s; });
    const show::SunDay sun = show::sun_on(20000, {1.9, -157.4}, zone);
    CHECK(show::day_of(zone.local_at(sun.rise.at)) == 20000);
    CHECK(show::day_of(zone.local_at(sun.set.at)) == 20000);
}

}  // namespace
}  // namespace limn::test
