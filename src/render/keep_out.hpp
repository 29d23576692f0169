#pragma once

#include "formats/image.hpp"
#include "gpu/pipeline.hpp"

namespace limn::render {

/// The part of the canvas that is never lit, as keep_out.wgsl reads it. It never changes, and any thread may use it.
class KeepOut {
public:
    /// This level and above count as white, since lossy formats and soft brushes leave that a little under 255.
    static constexpr std::uint8_t near_white = 240;

    [[nodiscard]] static gpu::BindGroupLayout layout(const gpu::Device& device);
    /// From a grey mask of any size, which is stretched over the canvas. Not for the render thread.
    [[nodiscard]] static Result<KeepOut> upload(gpu::Device& device, const Image& grey);

    [[nodiscard]] const gpu::BindGroup& group() const { return group_; }

private:
    gpu::Texture table_;
    gpu::BindGroup group_;
};

}  // namespace limn::render
