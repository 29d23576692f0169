#include "hosts/show/output_host.hpp"

#include <algorithm>
#include <thread>

namespace limn::hosts {

Result<> OutputHost::open(gpu::Device& device, Size /*content*/) {
    for (auto& output : offscreen_) output = std::make_unique<gpu::OffscreenOutput>(device, size_);
    return {};
}

Result<bool> OutputHost::poll(std::chrono::milliseconds timeout, show::Side /*previewed*/) {
    std::this_thread::sleep_for(timeout);
    return true;
}

playout::Pacing OutputHost::pacing(double cap_hz) const {
    const std::optional<double> display_hz = refresh_hz();
    const auto refresh = from_seconds(1 / display_hz.value_or(usual_hz));
    // wgpu queues three images for a display.
    if (display_hz) return {cap_hz, refresh, 3 * refresh};
    return {std::min(cap_hz, usual_hz), refresh};
}

std::chrono::nanoseconds OutputHost::frame_period(double asked_cap_hz) const {
    const double pace_hz = refresh_hz().value_or(usual_hz);
    return from_seconds(1 / (asked_cap_hz > 0 ? std::min(asked_cap_hz, pace_hz) : pace_hz));
}

}  // namespace limn::hosts
