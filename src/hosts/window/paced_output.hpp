#pragma once

#include <atomic>

#include "gpu/surface_output.hpp"
#include "hosts/window/display_pacer.hpp"

namespace limn::hosts {

/// The pacer that all of a show's windows share, and the pace that it has found.
struct SharedPace {
    /// For the render thread alone.
    DisplayPacer pacer;
    /// For any thread. It keeps its last value while no display is showing, and is 0 until one has been.
    std::atomic<std::chrono::nanoseconds> period = std::chrono::nanoseconds(0);
};

/// A window's output, which takes frames as the pacer says.
class PacedOutput final : public gpu::Output {
public:
    PacedOutput(gpu::Device& device, gpu::SurfaceOutput& surface, SharedPace& pace, std::size_t slot)
        : device_(device), surface_(surface), pace_(pace), slot_(slot) {}

    /// For the window's thread.
    void set_refresh_hz(double hz) { refresh_ = from_seconds(1 / hz); }
    /// For the window's thread, when its display goes or changes.
    void forget_display() { is_display_new_ = true; }
    /// For any thread. Whether the pacer gives it no frames for now, because it held up the others.
    [[nodiscard]] bool is_left_out() const { return is_left_out_ && !is_display_new_; }

    [[nodiscard]] WGPUTextureFormat format() const override { return surface_.format(); }
    [[nodiscard]] Result<std::optional<gpu::Target>> acquire(Size content) override;
    void present() override;

private:
    void finish_turn(bool was_shown);

    gpu::Device& device_;
    gpu::SurfaceOutput& surface_;
    SharedPace& pace_;
    std::size_t slot_;
    std::atomic<std::chrono::nanoseconds> refresh_ = std::chrono::nanoseconds(0);
    std::atomic<bool> is_left_out_ = false;
    std::atomic<bool> is_display_new_ = false;
    DisplayPacer::Turn turn_;
    std::chrono::nanoseconds waited_{};
};

}  // namespace limn::hosts
