#pragma once

#include <memory>

#include "engine/design/show_reader.hpp"
#include "engine/vet/vetter.hpp"
#include "render/plan_builder.hpp"

namespace limn::engine {

struct VetOptions {
    /// A program that answers to vet_worker_flag. By default, this one.
    Path program;
    /// By default, under the user's cache folder.
    Path cache_folder;
    VetCache::Access access = VetCache::Access::read_write;
    /// A scene predicted to take longer is refused. The default is a frozen show, and on most systems a GPU reset.
    double longest_frame_s = 3;

    /// For a frame that no audience waits for. Nothing is written.
    [[nodiscard]] static VetOptions for_stills() {
        return {.access = VetCache::Access::read_only, .longest_frame_s = 30};
    }
};

/// From a reading to a plan: vets its shaders in the child, then builds it. Slow, and for one thread.
class PlanLoader {
public:
    PlanLoader(gpu::Device& device, const VetOptions& options, OpenVideo open_video = {});

    /// Null if the reading is not whole or is refused here. All that is found goes to the reading's report.
    /// `costs_ms` gets each Scene::entry's predicted time, if it gets that far. Built-in effects are timed only for it.
    [[nodiscard]] std::shared_ptr<const render::Plan> load(Reading& reading, Vetter::Retry retry,
                                                           std::vector<double>* costs_ms = nullptr);

    [[nodiscard]] Vetter& vetter() { return vetter_; }
    [[nodiscard]] const render::PlanBuilder& builder() const { return builder_; }

private:
    double longest_frame_s_;
    Vetter vetter_;
    render::PlanBuilder builder_;
};

}  // namespace limn::engine
