#pragma once

#include <functional>
#include <span>

#include "base/clock.hpp"
#include "render/mask_store.hpp"
#include "render/spans.hpp"
#include "render/uniforms.hpp"
#include "shadercheck/validation_request.hpp"

namespace limn::shadercheck {

/// Gives the time that a shader takes to draw so many patches of 8 by 8 pixels.
using PatchTimer = std::function<Result<std::chrono::nanoseconds>(std::uint32_t count)>;

/// Doubles the patches, from `first_count`, until they take long enough to be timed.
[[nodiscard]] Result<double> estimate_ns_per_pixel(const PatchTimer& time_patches, std::uint32_t first_count,
                                                   bool is_software);

/// A small made-up surface on which the vetting child draws a shader that it cannot trust. It starts with a few
/// pixels and keeps each submission near 3 ms, so that a show on the same GPU does not drop frames. A software GPU's
/// timed draws are longer.
class ShaderBenchmark {
public:
    /// Called after each submission has come back.
    using Heartbeat = std::function<void()>;

    [[nodiscard]] static Result<ShaderBenchmark> create(gpu::Device& device, Heartbeat heartbeat);

    /// Draws no pixels, so that a driver that compiles late has done so before the clock starts.
    [[nodiscard]] Result<> warm_up(const gpu::Pipeline& pipeline);
    /// Never returns if the shader does not.
    [[nodiscard]] Result<Findings> examine(const gpu::Pipeline& pipeline, const InputRange& inputs);

private:
    struct Sample {
        scene::Scalars scalars;
        double seconds = 0;
        float loudness = 1;
    };

    /// Instances from `first`, as one submission. Gives the time that it took.
    Result<std::chrono::nanoseconds> draw(const gpu::Pipeline& pipeline, std::uint32_t first, std::uint32_t count,
                                          gpu::Commands::Start start = gpu::Commands::Start::as_it_is);
    Result<> draw_in_slices(const gpu::Pipeline& pipeline, std::span<const Sample> samples, std::uint32_t first,
                            std::uint32_t count);
    Result<double> time_a_pixel(const gpu::Pipeline& pipeline);
    void set(const Sample& sample);

    gpu::Device* device_ = nullptr;
    Heartbeat heartbeat_;
    scene::Scene scene_;
    render::Uniforms uniforms_;
    render::MaskStore masks_;
    gpu::Texture dense_masks_;
    render::SurfaceMaps::Textures maps_;
    gpu::BindGroup mask_group_;
    gpu::Buffer instances_;
    gpu::Picture image_;
    render::Distances distances_;
    gpu::Texture target_;
    std::uint32_t slice_patches_ = 1;
};

}  // namespace limn::shadercheck
