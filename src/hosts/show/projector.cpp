#include "hosts/show/projector.hpp"

#include <algorithm>
#include <thread>

namespace limn::hosts {

bool Projector::attend(std::chrono::milliseconds patience, engine::Side /*previewed*/) {
    std::this_thread::sleep_for(patience);
    return true;
}

double Projector::cap_hz(double asked) const {
    return refresh_hz() ? asked : std::min(asked, usual_hz);
}

std::chrono::nanoseconds Projector::frame_period(double asked_cap_hz) const {
    const double pace_hz = refresh_hz().value_or(usual_hz);
    return from_seconds(1 / (asked_cap_hz > 0 ? std::min(asked_cap_hz, pace_hz) : pace_hz));
}

}  // namespace limn::hosts
