#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "render/plan.hpp"
#include "render/video_texture_cache.hpp"

namespace limn::render {

/// Builds plans, off the render thread. It makes only what no living plan already holds, and keeps nothing
/// alive itself.
class PlanBuilder {
public:
    /// How many of each costly thing it has made.
    struct Counts {
        std::size_t pipelines = 0;
        std::size_t spans = 0;
        std::size_t mask_stores = 0;
        std::size_t distances = 0;
    };

    explicit PlanBuilder(gpu::Device& device, OpenVideo open_video = {})
        : device_(device), videos_(std::move(open_video)) {}

    /// Every shader of the scene must have been vetted. `bounds` has one entry for each binding.
    [[nodiscard]] Result<std::shared_ptr<const Plan>> build(std::shared_ptr<const scene::Scene> scene,
                                                            std::span<const scene::Bounds> bounds);

    [[nodiscard]] const Counts& counts() const { return counts_; }

    /// For any thread.
    [[nodiscard]] std::size_t pipelines_alive() const { return *pipelines_alive_; }

private:
    struct PackParts {
        std::weak_ptr<const MaskStore> masks;
        std::weak_ptr<const gpu::Texture> dense_masks;
        std::weak_ptr<const PostShaders::Scratch> post_scratch;
        std::map<Footprint, std::weak_ptr<const Spans>> spans;
        std::map<Distances::Need, std::weak_ptr<const Distances>> distances;
        Distances::Known fields;
        std::array<std::weak_ptr<const gpu::Picture>, limits::read_bindings> layer_targets;
    };

    Result<> add_masks(Plan& plan, PackParts& parts);
    Result<std::shared_ptr<const gpu::Pipeline>> pipeline_for(const scene::Effect& effect, const Plan& plan);
    Result<> add_distances(Draw& draw, const Plan& plan, PackParts& parts);
    Result<> add_image(Draw& draw, Plan& plan, PackParts& parts);
    Result<> add_post(Plan& plan, PackParts& parts);
    Result<std::shared_ptr<const Spans>> spans_for(const Footprint& footprint, const Plan& plan, PackParts& parts);
    void forget_dead_parts();

    gpu::Device& device_;
    std::map<std::weak_ptr<const surface::Pack>, PackParts, std::owner_less<>> packs_;
    std::map<std::string, std::weak_ptr<const gpu::Pipeline>> pipelines_;
    Generators generators_;
    VideoTextureCache videos_;
    std::weak_ptr<const PostShaders> post_shaders_;
    Counts counts_;
    std::shared_ptr<std::atomic<std::size_t>> pipelines_alive_ = std::make_shared<std::atomic<std::size_t>>();
};

}  // namespace limn::render
