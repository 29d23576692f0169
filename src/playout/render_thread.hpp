#pragma once

#include <atomic>
#include <thread>

#include "playout/player.hpp"

namespace limn::playout {

/// How frames reach an output.
struct Pacing {
    /// The most frames a second. With 0, the display alone sets the pace.
    double cap_hz = 0;
    std::chrono::nanoseconds refresh = std::chrono::nanoseconds(16'666'667);
    /// From beginning a frame to showing it. The engine's clock runs this far ahead, so that it tells the time on the
    /// wall.
    std::chrono::nanoseconds latency{};
};

/// Plays frames in real time, from its construction until it is destroyed.
class RenderThread {
public:
    /// It counts frames in `frames`, hidden ones too.
    RenderThread(Player& player, Pacing pacing, std::atomic<std::uint64_t>& frames)
        : refresh_(pacing.refresh), frames_(frames), thread_([this, &player, pacing] { run(player, pacing); }) {}
    ~RenderThread();

    /// For a display that has come or changed since the start.
    void set_refresh(std::chrono::nanoseconds refresh) { refresh_ = refresh; }
    /// Makes no more frames, to test the supervisor.
    void stall() { is_stalled_ = true; }

private:
    void run(Player& player, Pacing pacing);

    std::atomic<bool> stopping_ = false;
    std::atomic<bool> is_stalled_ = false;
    std::atomic<std::chrono::nanoseconds> refresh_;
    std::atomic<std::uint64_t>& frames_;
    std::thread thread_;
};

}  // namespace limn::playout
