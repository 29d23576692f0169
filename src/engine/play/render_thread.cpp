#include "engine/play/render_thread.hpp"

#include <algorithm>

#include "platform/log.hpp"

namespace limn::engine {

RenderThread::~RenderThread() {
    stopping_ = true;
    thread_.join();
}

void RenderThread::run(Player& player, double cap_hz) {
    using namespace std::chrono_literals;
    constexpr std::chrono::nanoseconds unseen_period = 33ms;
    constexpr std::chrono::nanoseconds longest_sleep = 100ms;
    const auto period = cap_hz > 0 ? from_seconds(1 / cap_hz) : 0ns;
    std::string last_failure;
    Instant deadline = steady_now();
    while (!stopping_) {
        const Instant now = steady_now();
        if (now < deadline) {
            std::this_thread::sleep_for(std::min(deadline - now, longest_sleep));
            continue;
        }
        const auto frame = is_stalled_ ? Player::Frame::gpu_busy : player.frame(now);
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
        deadline = std::max(deadline + (shown ? period : unseen_period), now);
    }
}

}  // namespace limn::engine
