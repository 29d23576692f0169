#pragma once

#include <memory>
#include <optional>

#include "render/fullscreen.hpp"
#include "warp/alignment.hpp"

namespace limn::render {

/// The warp, baked to one RG32Float texel for each output pixel: the source uv less the pixel's own. A frame then
/// costs the same with any number of handles.
class WarpLookup {
public:
    [[nodiscard]] static Result<WarpLookup> create(gpu::Device& device);

    /// Bakes again if the warp or the size has changed.
    [[nodiscard]] Result<> update(gpu::Commands& commands, const warp::Warp& warp, Size output);

    /// A new texture whenever the size changes.
    [[nodiscard]] const std::shared_ptr<const gpu::Texture>& texture() const { return texture_; }

private:
    gpu::Device* device_ = nullptr;
    FullscreenShader shader_;
    gpu::Buffer settings_;
    gpu::Buffer field_;
    std::shared_ptr<const gpu::Texture> texture_;
    std::optional<warp::Alignment> baked_;
};

}  // namespace limn::render
