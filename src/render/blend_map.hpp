#pragma once

#include <memory>

#include "render/warp_lookup.hpp"
#include "warp/blend.hpp"

namespace limn::render {

/// An output's blend, baked to one RG16Float texel for each of its pixels: the weight, and the share of the black lift.
class BlendMap {
public:
    [[nodiscard]] static Result<BlendMap> create(gpu::Device& device);

    /// Bakes again if the blend or the lookup has changed. `output` must have a blend, and `fit` is its fit_scale().
    [[nodiscard]] Result<> update(gpu::Commands& commands, const warp::PlacedOutput& output, const WarpLookup& lookup,
                                  Uv fit);

    /// A new texture whenever the size changes.
    [[nodiscard]] const std::shared_ptr<const gpu::Texture>& texture() const { return texture_; }

private:
    struct Baked {
        std::shared_ptr<const warp::Blend> blend;
        std::uint64_t lookup_revision = 0;
        warp::View view;
        Uv fit;

        bool operator==(const Baked&) const = default;
    };

    gpu::Device* device_ = nullptr;
    FullscreenShader shader_;
    gpu::Buffer settings_;
    gpu::Buffer edges_;
    std::shared_ptr<const gpu::Texture> texture_;
    Baked baked_;
};

}  // namespace limn::render
