#pragma once

#include <string_view>

#include "gpu/commands.hpp"
#include "gpu/pipeline.hpp"

namespace limn::render {

/// One of the engine's own fragment shaders, run on every pixel of a target.
class FullscreenShader {
public:
    /// `file` is the name of a .wgsl file in this folder, and `slots` are its bind group 0.
    [[nodiscard]] static Result<FullscreenShader> create(const gpu::Device& device, std::string_view file,
                                                         WGPUTextureFormat format,
                                                         std::initializer_list<gpu::Slot> slots);

    [[nodiscard]] Result<> bind(const gpu::Device& device, std::initializer_list<gpu::Bound> resources);
    void draw(gpu::Commands& commands, WGPUTextureView target) const;

private:
    std::string_view file_;
    gpu::BindGroupLayout layout_;
    gpu::Pipeline pipeline_;
    gpu::BindGroup group_;
};

}  // namespace limn::render
