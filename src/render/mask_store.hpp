#pragma once

#include <cstddef>
#include <memory>

#include "gpu/pipeline.hpp"
#include "render/surface_maps.hpp"
#include "surface/pack.hpp"

namespace limn::render {

/// Every mask at full size, as one array: what an effect sees as `mask_atlas`.
[[nodiscard]] Result<gpu::Texture> upload_dense_masks(gpu::Device& device, const surface::Pack& pack);

/// A pack's masks on the GPU, as sparse as they are in memory. With the surface's maps, they are bind group 1 of every
/// effect.
class MaskStore {
public:
    [[nodiscard]] static gpu::BindGroupLayout layout(const gpu::Device& device);
    [[nodiscard]] static Result<MaskStore> upload(gpu::Device& device, const surface::Pack& pack);

    /// `dense` may be null if no effect names `mask_atlas`.
    [[nodiscard]] Result<gpu::BindGroup> bind(const gpu::Device& device, const gpu::Texture* dense,
                                              const SurfaceMaps::Textures& maps) const;
    [[nodiscard]] std::size_t bytes() const { return layers_.bytes() + tiles_.bytes() + cells_.bytes(); }

private:
    gpu::Buffer layers_;
    gpu::Buffer tiles_;
    gpu::Texture cells_;
};

}  // namespace limn::render
