#pragma once

#include <expected>

#include "gpu/pipeline.hpp"
#include "render/effect_shader.hpp"

namespace limn::render {

inline constexpr WGPUTextureFormat composite_format = WGPUTextureFormat_RGBA16Float;

/// The compiler recurses once for each term of an expression, so what fitted in the first of these stacks while
/// it was vetted is sure to fit in the second.
inline constexpr std::size_t vetting_stack_bytes = 8 * limits::megabyte;
inline constexpr std::size_t engine_stack_bytes = 64 * limits::megabyte;

/// An effect, ready to draw Spans. Slow, and text that has not been vetted can crash the process.
[[nodiscard]] std::expected<gpu::Pipeline, ShaderProblem> compile_effect(const gpu::Device& device,
                                                                         const scene::WgslText& wgsl,
                                                                         std::size_t stack_bytes);

}  // namespace limn::render
