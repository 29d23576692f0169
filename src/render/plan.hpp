#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "render/mask_store.hpp"
#include "render/spans.hpp"
#include "scene/scene.hpp"

namespace limn::render {

/// How one binding is drawn.
struct Draw {
    std::size_t binding = 0;  // Its index in the scene.
    scene::Bounds bounds = scene::Bounds::mask;
    std::shared_ptr<const gpu::Pipeline> pipeline;
    std::shared_ptr<const Spans> spans;
};

/// A scene, with all that it needs on the GPU. It never changes, and shares what it can with the plan before it.
struct Plan {
    std::shared_ptr<const scene::Scene> scene;
    /// Grouped by pipeline: light adds up to the same in any order.
    std::vector<Draw> draws;
    std::size_t pipeline_count = 0;
    std::shared_ptr<const MaskStore> masks;
    /// Only while an effect names `mask_atlas`.
    std::shared_ptr<const gpu::Texture> dense_masks;
    gpu::BindGroup mask_group;

    [[nodiscard]] std::size_t mask_bytes() const { return masks->bytes() + (dense_masks ? dense_masks->bytes() : 0); }
};

}  // namespace limn::render
