#include "render/effect_pipeline.hpp"

#include <cstddef>

#include "platform/stack.hpp"
#include "render/mask_store.hpp"
#include "render/spans.hpp"
#include "render/uniforms.hpp"

namespace limn::render {

std::expected<gpu::Pipeline, ShaderProblem> compile_effect(const gpu::Device& device, const scene::WgslText& wgsl,
                                                           std::size_t stack_bytes) {
    const EffectShader shader(wgsl);
    const gpu::BindGroupLayout uniforms = Uniforms::layout(device);
    const gpu::BindGroupLayout masks = MaskStore::layout(device);
    const gpu::BindGroupLayout image = Uniforms::images_layout(device);
    const gpu::BindGroupLayout distances = Distances::layout(device);
    const gpu::PipelineSpec spec{.label = "effect",
                                 .wgsl = shader.text(),
                                 .layouts = {uniforms.get(), masks.get(), image.get(), distances.get()},
                                 .format = composite_format,
                                 .additive = true,
                                 .instance_attributes = {{WGPUVertexFormat_Uint16x4, offsetof(Span, rect), 0},
                                                         {WGPUVertexFormat_Uint16x2, offsetof(Span, slice), 1},
                                                         {WGPUVertexFormat_Uint16x4, offsetof(Span, insets), 2}},
                                 .instance_bytes = sizeof(Span)};
    Result<gpu::Pipeline> pipeline;
    const auto ran = run_with_stack(stack_bytes, [&] { pipeline = gpu::make_pipeline(device, spec); });
    if (!ran) return std::unexpected(ShaderProblem{.cause = ran.error().message});
    if (!pipeline) return std::unexpected(shader.explain(pipeline.error().message));
    return *std::move(pipeline);
}

}  // namespace limn::render
