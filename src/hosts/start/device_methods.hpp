#pragma once

#include <functional>

#include "hosts/start/sound_routing.hpp"

namespace limn::control {
class HostMethods;
}

namespace limn::hosts {

/// Which devices this run's flags have decided. The user's choices do not apply to those.
struct FlaggedDevices {
    bool display = false;
    bool sound = false;
    bool midi = false;
    RoutingFlags routing;
};

/// Adds devices.get and devices.set, which the start page and a running show both answer.
void add_device_methods(
    control::HostMethods& methods, const FlaggedDevices& flagged, std::function<void()> on_display_chosen = [] {});

}  // namespace limn::hosts
