#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "render/generator.hpp"
#include "render/mask_store.hpp"
#include "render/post_shaders.hpp"
#include "render/spans.hpp"
#include "scene/scene.hpp"

namespace limn::render {

/// How one binding is drawn.
struct Draw {
    std::size_t binding = 0;  // Its index in the scene.
    scene::Bounds bounds = scene::Bounds::mask;
    std::shared_ptr<const gpu::Pipeline> pipeline;
    std::shared_ptr<const Spans> spans;
    std::shared_ptr<const Generator> generator;
};

/// How a scene's post stages are drawn.
struct PostChain {
    /// The regions that one stage works in.
    struct Selection {
        std::shared_ptr<const Spans> spans;
        /// Of each member's lit pixels.
        std::vector<Rect> boxes;
    };

    std::shared_ptr<const PostShaders> shaders;
    std::shared_ptr<const PostShaders::Room> room;
    /// An effect that draws its mask.
    std::shared_ptr<const gpu::Pipeline> mask_pipeline;
    /// One for each stage.
    std::vector<Selection> selections;
};

/// A scene, with all that it needs on the GPU. It never changes, and shares what it can with the plan before it.
struct Plan {
    std::shared_ptr<const scene::Scene> scene;
    /// Grouped by pipeline: light adds up to the same in any order.
    std::vector<Draw> draws;
    std::size_t pipeline_count = 0;
    PostChain post;
    std::shared_ptr<const MaskStore> masks;
    /// Only while an effect names `mask_atlas`.
    std::shared_ptr<const gpu::Texture> dense_masks;
    gpu::BindGroup mask_group;

    [[nodiscard]] std::size_t mask_bytes() const { return masks->bytes() + (dense_masks ? dense_masks->bytes() : 0); }
};

}  // namespace limn::render
