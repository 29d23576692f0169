#include "show/sun.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

namespace limn::show {
namespace {

constexpr double degree = std::numbers::pi / 180;
/// The earth turns by a degree in this time.
constexpr double degree_s = day_s / 360.0;

/// In radians. The hour angle is 0 when the sun is highest, and grows with the time.
struct SunPosition {
    double declination = 0;
    double hour_angle = 0;
};

/// The Astronomical Almanac's low-precision formulae, which are good to about 0.01 degrees in this century.
SunPosition sun_position(UnixTime time, const Place& place) {
    constexpr UnixTime noon_of_1_january_2000 = 946'728'000;
    const double days = static_cast<double>(time - noon_of_1_january_2000) / day_s;
    const double mean_longitude = (280.460 + (0.9856474 * days)) * degree;
    const double anomaly = (357.528 + (0.9856003 * days)) * degree;
    const double longitude =
        mean_longitude + (((1.915 * std::sin(anomaly)) + (0.020 * std::sin(2 * anomaly))) * degree);
    const double obliquity = (23.439 - (0.0000004 * days)) * degree;
    const double right_ascension = std::atan2(std::cos(obliquity) * std::sin(longitude), std::cos(longitude));
    const double mean_hour_angle = ((360 * days) + place.longitude) * degree;
    return {std::asin(std::sin(obliquity) * std::sin(longitude)), mean_hour_angle + mean_longitude - right_ascension};
}

bool is_sun_up(UnixTime time, const Place& place) {
    // Refraction lifts the sun by 34 minutes of arc, and its radius is 16.
    constexpr double horizon = -50.0 / 60 * degree;
    const auto [declination, hour_angle] = sun_position(time, place);
    const double latitude = place.latitude * degree;
    return (std::sin(latitude) * std::sin(declination)) +
               (std::cos(latitude) * std::cos(declination) * std::cos(hour_angle)) >
           std::sin(horizon);
}

/// The solar noon or midnight that is nearest to a time.
UnixTime transit_near(UnixTime time, const Place& place) {
    const double past = std::remainder(sun_position(time, place).hour_angle, std::numbers::pi);
    return time - std::llround(past / degree * degree_s);
}

/// Bisection holds up where the sun only grazes the horizon, which a closed formula does not.
SunEvent crossing_between(UnixTime noon, UnixTime midnight, const Place& place) {
    if (!is_sun_up(noon, place)) return {noon, SunEvent::Kind::stays_down};
    if (is_sun_up(midnight, place)) return {midnight, SunEvent::Kind::stays_up};
    UnixTime up = noon;
    for (UnixTime down = midnight; std::abs(up - down) > 1;) {
        const UnixTime middle = std::midpoint(up, down);
        (is_sun_up(middle, place) ? up : down) = middle;
    }
    return {up};
}

}  // namespace

SunDay sun_on(Day day, const Place& place, const TimeZone& zone) {
    constexpr int half_day_s = day_s / 2;
    const UnixTime clock_noon = zone.unix_at((day * day_s) + half_day_s);
    const UnixTime first_mean_noon = half_day_s - std::llround(place.longitude * degree_s);
    const UnixTime mean_noon = first_mean_noon + (day_of(clock_noon - first_mean_noon + half_day_s) * day_s);
    const UnixTime noon = transit_near(mean_noon, place);
    return {.rise = crossing_between(noon, transit_near(mean_noon - half_day_s, place), place),
            .noon = noon,
            .set = crossing_between(noon, transit_near(mean_noon + half_day_s, place), place)};
}

}  // namespace limn::show
