#pragma once

#include "show/time_zone.hpp"

namespace limn::show {

/// In degrees north and east.
struct Place {
    bool operator==(const Place&) const = default;

    double latitude = 0;
    double longitude = 0;
};

/// A sunrise or a sunset as almanacs give it: the sun's upper edge on a level horizon, at sea level.
struct SunEvent {
    enum class Kind : std::uint8_t { crosses, stays_up, stays_down };

    /// If the sun does not cross the horizon, this is when it comes nearest. So the time moves on without a jump as the
    /// midnight sun or the polar night begins.
    UnixTime at = 0;
    Kind kind = Kind::crosses;
};

struct SunDay {
    SunEvent rise;
    /// When the sun is highest.
    UnixTime noon = 0;
    SunEvent set;
};

/// The sun's course whose noon is nearest to noon on this day in this zone.
[[nodiscard]] SunDay sun_on(Day day, const Place& place, const TimeZone& zone);

}  // namespace limn::show
