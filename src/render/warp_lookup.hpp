#pragma once

#include <array>
#include <memory>
#include <optional>

#include "render/fullscreen.hpp"
#include "warp/alignment.hpp"

namespace limn::render {

/// As a shader holds it.
[[nodiscard]] inline std::array<float, 2> in_floats(Uv point) {
    return {static_cast<float>(point.u), static_cast<float>(point.v)};
}

/// The warp, baked to one RG32Float texel for each output pixel: the source uv less the pixel's own. A frame then
/// costs the same with any number of handles.
class WarpLookup {
public:
    [[nodiscard]] static Result<WarpLookup> create(gpu::Device& device);

    /// Bakes again if the warp or the size has changed.
    [[nodiscard]] Result<> update(gpu::Commands& commands, const warp::Warp& warp, Size output);

    /// Has the next update bake again.
    void forget() { baked_.reset(); }

    /// A new texture whenever the size changes.
    [[nodiscard]] const std::shared_ptr<const gpu::Texture>& texture() const { return texture_; }
    /// Rises with each bake.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    gpu::Device* device_ = nullptr;
    FullscreenShader shader_;
    gpu::Buffer settings_;
    gpu::Buffer field_;
    std::shared_ptr<const gpu::Texture> texture_;
    std::optional<warp::Alignment> baked_;
    std::uint64_t revision_ = 0;
};

}  // namespace limn::render
