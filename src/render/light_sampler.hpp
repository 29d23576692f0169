#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/clock.hpp"
#include "base/knobs.hpp"
#include "gpu/commands.hpp"
#include "gpu/pipeline.hpp"
#include "gpu/readable_buffer.hpp"
#include "render/sample_points.hpp"
#include "scene/color_rules.hpp"

namespace limn::render {

/// Reads the mean light at some places of the canvas, with masters, highlights and the fade. A worker makes it, the
/// render thread records it in each frame, and one other thread takes its readings. The render thread never waits for
/// either, nor for the GPU.
class LightSampler {
public:
    /// What any number of samplers can share.
    struct Shader;

    /// Linear red, green and blue, each from 0 to 1.
    using Light = std::array<float, 3>;

    struct Reading {
        /// When its frame is on the wall.
        Instant shown_at{};
        /// In the order of the SamplePoints.
        std::vector<Light> lights;
    };

    struct Picture {
        const std::shared_ptr<const gpu::Texture>& composite;
        const Masters& masters;
        scene::Highlights highlights = scene::Highlights::roll_off;
    };

    [[nodiscard]] static Result<std::shared_ptr<const Shader>> compile(const gpu::Device& device);
    [[nodiscard]] static Result<std::shared_ptr<LightSampler>> create(gpu::Device& device,
                                                                      std::shared_ptr<const Shader> shader,
                                                                      const SamplePoints& points);

    /// For the render thread. `mix` is the share of `incoming`. It skips a frame that comes much sooner than DMX can
    /// follow, or while all its buffers are with the GPU.
    [[nodiscard]] Result<> record(gpu::Commands& commands, const Picture& live, const Picture& incoming, double mix,
                                  Instant shown_at);
    /// For the render thread, once the frame's commands have been submitted or dropped.
    void end_frame(bool was_submitted);

    /// The newest reading that has come back since the last call.
    [[nodiscard]] std::optional<Reading> take();

private:
    /// Grade in light_sampler.wgsl.
    struct SampledGrade {
        float brightness = 0;
        float saturation = 0;
        std::uint32_t rolls_off = 0;
        float share = 0;

        bool operator==(const SampledGrade&) const = default;
    };

    struct Readback {
        gpu::ReadableBuffer buffer;
        Instant shown_at{};
    };

    LightSampler(gpu::Device& device, std::shared_ptr<const Shader> shader)
        : device_(device), shader_(std::move(shader)) {}

    void collect();

    gpu::Device& device_;
    std::shared_ptr<const Shader> shader_;
    /// For each light, the index after its last run.
    std::vector<std::uint32_t> run_ends_;
    gpu::Buffer grades_;
    gpu::Buffer samples_;
    gpu::Buffer run_starts_;
    gpu::Buffer sums_;

    // For the render thread.
    std::array<SampledGrade, 2> written_grades_{};
    std::array<std::shared_ptr<const gpu::Texture>, 2> bound_;
    gpu::BindGroup group_;
    /// A ring, in which those from `collected_` up to `submitted_` are on their way.
    std::array<Readback, 4> readbacks_;
    std::size_t submitted_ = 0;
    std::size_t collected_ = 0;
    bool has_recorded_ = false;
    std::optional<Instant> last_shown_at_;

    /// Guards the two members below it.
    std::mutex mutex_;
    std::vector<Light> fresh_sums_;
    std::optional<Instant> fresh_shown_at_;
    /// For the thread that takes the readings.
    std::vector<Light> taken_sums_;
};

}  // namespace limn::render
