#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "gpu/output.hpp"
#include "playout/render_thread.hpp"

namespace limn::hosts {

/// Where a show's frames go. This one has no window. For the main thread, but for its outputs.
class OutputHost {
public:
    static constexpr double usual_hz = 60;

    /// With no size, the output follows the picture's.
    explicit OutputHost(std::optional<Size> size) : size_(size) {}
    virtual ~OutputHost() = default;

    /// A window like those that the GPU must present to, or null.
    [[nodiscard]] virtual const gpu::SurfaceSource* sample_window() { return nullptr; }
    /// Call it before all that is below. `content` is the size of the picture. The device must outlive this host.
    [[nodiscard]] virtual Result<> open(gpu::Device& device, Size content);

    [[nodiscard]] virtual gpu::Output& output() { return *offscreen_; }
    /// The operator's own window, or null.
    [[nodiscard]] virtual gpu::Output* preview() { return nullptr; }
    /// Nothing where no display sets the pace.
    [[nodiscard]] virtual std::optional<double> refresh_hz() const { return std::nullopt; }

    /// Handles events for up to `timeout`. False once the user has asked to quit. If the display server has gone,
    /// the error is Code::disconnected.
    [[nodiscard]] virtual Result<bool> poll(std::chrono::milliseconds timeout, show::Side previewed);
    /// Has the next poll put the show's window above all others.
    virtual void raise() {}

    /// `cap_hz` is the user's cap on the frame rate, or 0 for none.
    [[nodiscard]] playout::Pacing pacing(double cap_hz) const;
    /// How often frames should come.
    [[nodiscard]] std::chrono::nanoseconds frame_period(double asked_cap_hz) const;

private:
    std::optional<Size> size_;
    std::unique_ptr<gpu::OffscreenOutput> offscreen_;
};

using MakeOutputHost = std::function<std::unique_ptr<OutputHost>()>;

}  // namespace limn::hosts
