#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

#include "engine/play/player.hpp"

namespace limn::engine {

/// Plays frames in real time, from its making until it is destroyed.
class RenderThread {
public:
    /// A cap of 0 leaves the pace to the display. It counts in `frames`, hidden ones too.
    RenderThread(Player& player, double cap_hz, std::atomic<std::uint64_t>& frames)
        : frames_(frames), thread_([this, &player, cap_hz] { run(player, cap_hz); }) {}
    ~RenderThread();

    /// For tests of the supervisor: makes no more frames.
    void stall() { is_stalled_ = true; }

private:
    void run(Player& player, double cap_hz);

    std::atomic<bool> stopping_ = false;
    std::atomic<bool> is_stalled_ = false;
    std::atomic<std::uint64_t>& frames_;
    std::thread thread_;
};

}  // namespace limn::engine
