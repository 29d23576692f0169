#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "engine/output_place.hpp"
#include "gpu/output.hpp"
#include "hosts/supervisor/engine_args.hpp"
#include "playout/render_thread.hpp"

namespace limn::hosts {

/// Where a show's frames go. This one has no window. For the main thread, but for its outputs.
class OutputHost {
public:
    static constexpr double usual_hz = 60;

    /// With no size, each output follows its view's.
    explicit OutputHost(std::optional<Size> size) : size_(size) {}
    virtual ~OutputHost() = default;

    /// A window like those that the GPU must present to, or null.
    [[nodiscard]] virtual const gpu::SurfaceSource* sample_window() { return nullptr; }
    /// Call it before all that is below. `content` is the size of the picture. The device must outlive this host.
    [[nodiscard]] virtual Result<> open(gpu::Device& device, Size content);

    /// Call it with the show's outputs, at the start and whenever they change.
    [[nodiscard]] virtual Result<> set_outputs(std::span<const warp::PlacedOutput> /*outputs*/) { return {}; }
    /// Fails if these would put two outputs on one display. For any thread.
    [[nodiscard]] virtual Result<> check_outputs(std::span<const warp::OutputSpec> /*outputs*/) const { return {}; }
    /// For the supervisor's backdrops, and for the next engine. Nothing if the outputs are offscreen.
    [[nodiscard]] virtual std::optional<std::vector<ClaimedDisplay>> claims() const { return std::nullopt; }
    [[nodiscard]] virtual engine::OutputPlaces places() const { return {}; }
    /// That of slot 0, or of a slot that has been in the list. It lives as long as this host.
    [[nodiscard]] virtual gpu::Output& output(std::size_t slot) { return *offscreen_[slot]; }
    /// The operator's own window, or null.
    [[nodiscard]] virtual gpu::Output* preview() { return nullptr; }
    /// Nothing where no display sets the pace.
    [[nodiscard]] virtual std::optional<double> refresh_hz() const { return std::nullopt; }

    /// Handles events for up to `timeout`. False once the user has asked to quit. If the display server has gone,
    /// the error is Code::disconnected.
    [[nodiscard]] virtual Result<bool> poll(std::chrono::milliseconds timeout, show::Side previewed);
    /// Has the next poll put the window at this connector above all others. With no connector, it does so for each.
    virtual void raise(std::string_view /*connector*/) {}

    /// `cap_hz` is the user's cap on the frame rate, or 0 for none.
    [[nodiscard]] playout::Pacing pacing(double cap_hz) const;
    /// How often frames should come.
    [[nodiscard]] std::chrono::nanoseconds frame_period(double asked_cap_hz) const;

private:
    std::optional<Size> size_;
    std::array<std::unique_ptr<gpu::OffscreenOutput>, limits::outputs> offscreen_;
};

using MakeOutputHost = std::function<std::unique_ptr<OutputHost>()>;

}  // namespace limn::hosts
