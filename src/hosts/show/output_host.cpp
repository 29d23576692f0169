#include "hosts/show/output_host.hpp"

#include <algorithm>
#include <thread>

namespace limn::hosts {

bool OutputHost::poll(std::chrono::milliseconds timeout, engine::Side /*previewed*/) {
    std::this_thread::sleep_for(timeout);
    return true;
}

double OutputHost::cap_hz(double asked) const {
    return refresh_hz() ? asked : std::min(asked, usual_hz);
}

std::chrono::nanoseconds OutputHost::frame_period(double asked_cap_hz) const {
    const double pace_hz = refresh_hz().value_or(usual_hz);
    return from_seconds(1 / (asked_cap_hz > 0 ? std::min(asked_cap_hz, pace_hz) : pace_hz));
}

}  // namespace limn::hosts
