#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "render/plan.hpp"
#include "render/weak_cache.hpp"

namespace limn::render {

/// Builds plans, off the render thread. It makes only what no living plan already holds, and keeps nothing alive
/// itself. Several threads may use it at once, and none waits while another compiles, decodes or computes.
class PlanBuilder {
public:
    /// How many of each costly thing it has made.
    struct Counts {
        std::size_t pipelines = 0;
        std::size_t spans = 0;
        std::size_t mask_stores = 0;
        std::size_t distances = 0;
    };

    /// Without `open_video`, stills are shown but videos stay dark.
    explicit PlanBuilder(gpu::Device& device, OpenVideo open_video = {})
        : device_(device), open_video_(std::move(open_video)) {}

    /// Every shader of the scene must have been vetted. `bounds` has one entry for each binding. A scene is refused
    /// unless a texture holds its canvas, and the GPU memory budget holds it, all living plans, and the headroom for
    /// drawing them.
    [[nodiscard]] Result<std::shared_ptr<const Plan>> build(std::shared_ptr<const scene::Scene> scene,
                                                            std::span<const scene::Bounds> bounds);

    [[nodiscard]] Counts counts() const;
    [[nodiscard]] std::size_t pipelines_alive() const { return *pipelines_alive_; }

private:
    /// What plans with the same pack can share.
    struct PackParts {
        WeakSlot<const MaskStore> masks;
        WeakSlot<SurfaceMaps> surface_maps;
        WeakSlot<const gpu::Texture> dense_masks;
        WeakSlot<const PostShaders::Scratch> post_scratch;
        WeakCache<Footprint, const Spans> spans;
        WeakCache<Distances::Need, const Distances> distances;
        Distances::FieldCache fields;
        WeakCache<std::size_t, const gpu::Picture> layer_targets;
    };

    /// The result is valid for as long as the pack lives.
    PackParts& parts_of(const std::shared_ptr<const surface::Pack>& pack);
    void count(std::size_t Counts::* counter);

    Result<SurfaceMaps::Textures> add_surface_maps(Plan& plan, PackParts& parts);
    Result<> add_masks(Plan& plan, PackParts& parts);
    Result<std::shared_ptr<const gpu::Pipeline>> pipeline_for(const scene::Effect& effect, const Plan& plan);
    Result<std::shared_ptr<const Spans>> spans_for(const Footprint& footprint, const Plan& plan, PackParts& parts);
    Result<> add_distances(Draw& draw, const Plan& plan, PackParts& parts);
    Result<std::shared_ptr<ImageFeed>> feed_for(std::size_t binding, std::size_t slot, Plan& plan, PackParts& parts);
    Result<std::shared_ptr<const gpu::Picture>> add_layer_target(std::size_t binding, std::size_t reader, Plan& plan,
                                                                 PackParts& parts);
    Result<> add_post(Plan& plan, PackParts& parts);

    gpu::Device& device_;
    OpenVideo open_video_;
    WeakCache<std::string, const gpu::Pipeline> pipelines_;
    WeakSlot<const PostShaders> post_shaders_;
    FeedContext::Cache image_parts_;
    std::shared_ptr<std::atomic<std::size_t>> pipelines_alive_ = std::make_shared<std::atomic<std::size_t>>();

    /// Guards the two members below it.
    mutable std::mutex mutex_;
    std::map<std::weak_ptr<const surface::Pack>, PackParts, std::owner_less<>> packs_;
    Counts counts_;
};

}  // namespace limn::render
