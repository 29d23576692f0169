#pragma once

#include <functional>
#include <string>

#include "gpu/pipeline.hpp"
#include "shadercheck/validation_request.hpp"

namespace limn::shadercheck {

/// A small JPEG of one effect alone, a second into a loud show. For the vetting child. It is drawn a few rows at a
/// time, with a call to `heartbeat` after each.
[[nodiscard]] Result<std::string> draw_thumbnail(gpu::Device& device, const gpu::Pipeline& pipeline,
                                                 const scene::WgslText& wgsl, const ThumbnailRequest& thumbnail,
                                                 const scene::Scalars& scalars, const std::function<void()>& heartbeat);

}  // namespace limn::shadercheck
