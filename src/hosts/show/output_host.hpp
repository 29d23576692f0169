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
    OutputHost(gpu::Device& device, std::optional<Size> size) : offscreen_(device, size) {}
    virtual ~OutputHost() = default;

    [[nodiscard]] virtual gpu::Output& output() { return offscreen_; }
    /// The operator's own window, or null.
    [[nodiscard]] virtual gpu::Output* preview() { return nullptr; }
    /// Nothing where no display sets the pace.
    [[nodiscard]] virtual std::optional<double> refresh_hz() const { return std::nullopt; }

    /// Handles events for up to `timeout`. False once the user has asked to quit.
    [[nodiscard]] virtual bool poll(std::chrono::milliseconds timeout, show::Side previewed);

    /// `cap_hz` is the user's cap on the frame rate, or 0 for none.
    [[nodiscard]] playout::Pacing pacing(double cap_hz) const;
    /// How often frames should come.
    [[nodiscard]] std::chrono::nanoseconds frame_period(double asked_cap_hz) const;

private:
    gpu::OffscreenOutput offscreen_;
};

/// `content` is the size of the picture.
using OpenOutputHost = std::function<Result<std::unique_ptr<OutputHost>>(gpu::Device&, Size content)>;

}  // namespace limn::hosts
