#include "playout/render_thread.hpp"

#include <algorithm>

#include "platform/log.hpp"

namespace limn::playout {

RenderThread::~RenderThread() {
    stopping_ = true;
    thread_.join();
}

void RenderThread::run(Player& player, Pacing pacing) {
    using namespace std::chrono_literals;
    constexpr std::chrono::nanoseconds hidden_period = 33ms;
    constexpr std::chrono::nanoseconds max_sleep = 100ms;
    const auto period = pacing.cap_hz > 0 ? from_seconds(1 / pacing.cap_hz) : 0ns;
    std::string last_failure;
    FrameClock clock(pacing.refresh);
    Instant deadline = steady_now();
    while (!stopping_) {
        const Instant now = steady_now();
        if (now < deadline) {
            std::this_thread::sleep_for(std::min(deadline - now, max_sleep));
            continue;
        }
        if (const auto refresh = refresh_.load(); refresh != clock.refresh()) clock = FrameClock(refresh);
        const auto frame = is_stalled_ ? Player::Frame::gpu_busy : player.frame(now + pacing.latency, &clock);
        if (frame == Player::Frame::gpu_busy) {
            std::this_thread::sleep_for(500us);
            continue;
        }
        if (!frame && std::exchange(last_failure, frame.error().message) != frame.error().message) {
            log::error("a frame failed: " + last_failure);
        }
        const bool shown = frame == Player::Frame::shown;
        frames_ += frame ? 1 : 0;
        // Deadlines are absolute, so that oversleeping does not add up. After a stall there is no catching up.
        deadline = std::max(deadline + (shown ? period : std::max(period, hidden_period)), now);
    }
}

}  // namespace limn::playout
