#pragma once

#include <vector>

#include "gpu/pass_timer.hpp"
#include "playout/render_state.hpp"

namespace limn::playout {

/// Measures each frame's GPU time, and reads it a few frames later so as never to wait for it.
class FrameTimer {
public:
    /// Tags for passes. One from 0 up is a Scene::entry of live's plan.
    static constexpr int live_tag = -1;
    static constexpr int other_tag = -2;

    [[nodiscard]] static Result<FrameTimer> create(gpu::Device& device);

    /// The timer for a frame, or null if none is free or the GPU has none. With a plan, the frame is drawn by effect.
    [[nodiscard]] gpu::PassTimer* begin(PlayReport::GpuTime frame);
    void collect(PlayReport& report);

private:
    struct Slot {
        gpu::PassTimer timer;
        std::optional<PlayReport::GpuTime> awaited;
    };

    std::vector<Slot> slots_;
    std::size_t next_ = 0;
};

}  // namespace limn::playout
