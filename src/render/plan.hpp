#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "render/distances.hpp"
#include "render/image_feed.hpp"
#include "render/mask_store.hpp"
#include "render/post_shaders.hpp"
#include "render/spans.hpp"
#include "scene/scene.hpp"

namespace limn::render {

/// How one binding is drawn.
struct Draw {
    std::size_t binding = 0;  // Its index in the scene.
    scene::Bounds bounds = scene::Bounds::mask;
    /// Whether its shader can read these by itself, and not only through its inputs.
    bool follows_clock = true;
    bool follows_audio = true;
    std::shared_ptr<const gpu::Pipeline> pipeline;
    std::shared_ptr<const Spans> spans;
    std::shared_ptr<const Distances> distances;
    /// By slot. Each is null if the binding has no such image.
    std::array<std::shared_ptr<ImageFeed>, limits::image_inputs> images;

    /// That of the image that moves most freely.
    [[nodiscard]] ImageFeed::Motion image_motion() const {
        ImageFeed::Motion motion = ImageFeed::Motion::none;
        for (const auto& image : images) motion = image ? std::max(motion, image->motion()) : motion;
        return motion;
    }
};

/// A binding that is also drawn by itself, for later ones to read.
struct LayerTarget {
    Draw draw;
    /// It is drawn again before each use, so legs can share one.
    std::shared_ptr<const gpu::Picture> picture;
    std::vector<std::size_t> readers;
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
    std::shared_ptr<const PostShaders::Scratch> scratch;
    /// An effect that draws its mask.
    std::shared_ptr<const gpu::Pipeline> mask_pipeline;
    /// One for each stage.
    std::vector<Selection> selections;
};

/// A scene, with all that it needs on the GPU. It never changes, and shares what it can with the plan before it.
struct Plan {
    std::shared_ptr<const scene::Scene> scene;
    /// From 1. No two plans have the same.
    std::uint64_t serial = 0;
    /// Grouped by pipeline: light adds up to the same in any order.
    std::vector<Draw> draws;
    std::size_t pipeline_count = 0;
    /// In the scene's order, since one may read another.
    std::vector<LayerTarget> layer_targets;
    /// Why some images are dark, or some maps of the surface are not used.
    std::vector<Problem> warnings;
    PostChain post;
    std::shared_ptr<const MaskStore> masks;
    /// Only while an effect names `mask_atlas`.
    std::shared_ptr<const gpu::Texture> dense_masks;
    /// It keeps each map for as long as any plan has the same pack, so an edit never makes one again.
    std::shared_ptr<SurfaceMaps> surface_maps;
    gpu::BindGroup mask_group;
    /// Keeps enough of the GPU memory budget free to draw it.
    gpu::Device::Reservation headroom;

    /// Whether it shows a video, whose first frames take a moment to decode.
    [[nodiscard]] bool has_clips() const {
        return std::ranges::any_of(draws,
                                   [](const Draw& draw) { return draw.image_motion() == ImageFeed::Motion::stream; });
    }
    [[nodiscard]] std::size_t mask_bytes() const { return masks->bytes() + (dense_masks ? dense_masks->bytes() : 0); }
};

}  // namespace limn::render
