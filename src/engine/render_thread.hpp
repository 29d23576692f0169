#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

#include "engine/player.hpp"

namespace limn::engine {

/// Plays frames in real time, from its making until it is destroyed.
class RenderThread {
public:
    /// A cap of 0 leaves the pace to the display.
    RenderThread(Player& player, double cap_hz) : thread_([this, &player, cap_hz] { run(player, cap_hz); }) {}
    ~RenderThread();

    [[nodiscard]] std::uint64_t frames_shown() const { return frames_shown_; }

private:
    void run(Player& player, double cap_hz);

    std::atomic<bool> stopping_ = false;
    std::atomic<std::uint64_t> frames_shown_ = 0;
    std::thread thread_;
};

}  // namespace limn::engine
