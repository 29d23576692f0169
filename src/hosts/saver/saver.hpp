#pragma once

#include <optional>

#include "hosts/saver/governor.hpp"
#include "hosts/saver/preferences.hpp"
#include "retro/renderer.hpp"

namespace limn::hosts {

/// The screensaver on one output: its clock, its pace and its resolution. A host only has to call tick().
class Saver {
public:
    /// `output` must outlive it.
    [[nodiscard]] static Result<Saver> create(gpu::Device& device, gpu::Output& output, const Preferences& preferences);

    /// Draws a frame if one is due and the output can be seen. Time passes only with frames, and never jumps.
    [[nodiscard]] Result<> tick(Instant now);
    [[nodiscard]] Instant due() const { return due_; }

    /// Draws one moment, whatever the time. False if the output cannot be seen.
    [[nodiscard]] Result<bool> draw(double seconds);

    [[nodiscard]] double seconds() const { return seconds_; }
    /// The size that the scene was last drawn at.
    [[nodiscard]] Size resolution() const { return targets_.scene.size(); }

private:
    Saver(gpu::Device& device, gpu::Output& output, const Preferences& preferences);

    Result<> draw_into(const gpu::Target& target, double seconds);

    gpu::Device* device_;
    gpu::Output* output_;
    retro::Settings settings_;
    std::chrono::nanoseconds period_;
    Governor governor_;
    retro::Renderer renderer_;
    retro::Renderer::Targets targets_;
    gpu::UniformStream uniforms_;

    double seconds_ = 0;
    Instant due_{};
    std::optional<Instant> last_frame_;
};

}  // namespace limn::hosts
