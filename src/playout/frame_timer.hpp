#pragma once

#include <vector>

#include "gpu/pass_timer.hpp"
#include "playout/render_state.hpp"

namespace limn::playout {

/// Measures each frame's GPU time, and reads it a few frames later so as never to wait for it. A frame that the
/// GPU did not time is judged by the pace: while frames have to wait for the GPU, each costs the time between two.
class FrameTimer {
public:
    /// Tags for passes. One from 0 up is a Scene::entry of live's plan.
    static constexpr int live_tag = -1;
    static constexpr int other_tag = -2;

    [[nodiscard]] static Result<FrameTimer> create(gpu::Device& device);

    /// The next frame is due, and has to wait for the GPU. `refresh` is the display's period.
    void note_gpu_busy(std::chrono::nanoseconds refresh);
    /// The timer for a frame, or null if none is free or the GPU has none. With a plan, the frame is drawn by effect.
    [[nodiscard]] gpu::PassTimer* begin(PlayReport::GpuTime frame);
    void collect(PlayReport& report);

private:
    struct Slot {
        gpu::PassTimer timer;
        std::optional<PlayReport::GpuTime> awaited;
    };

    double cost_by_pace(Instant drawn);

    std::vector<Slot> slots_;
    std::size_t next_ = 0;
    /// The last frame, where the GPU has no timers.
    std::optional<PlayReport::GpuTime> untimed_;
    std::optional<Instant> last_drawn_;
    /// Set while a frame waits for the GPU: how long after the last one it counts as late.
    std::optional<std::chrono::nanoseconds> late_after_;
};

}  // namespace limn::playout
