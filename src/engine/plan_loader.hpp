#pragma once

#include <memory>

#include "engine/show_reader.hpp"
#include "engine/vet/vetter.hpp"
#include "render/plan_builder.hpp"

namespace limn::engine {

struct VetOptions {
    /// A program that answers to vet_worker_flag. By default, this one.
    Path program;
    /// By default, under the user's cache folder.
    Path cache_folder;
    VetCache::Access access = VetCache::Access::read_write;
};

/// From a reading to a plan: vets its shaders in the child, then builds it. Slow, and for one thread.
class PlanLoader {
public:
    PlanLoader(gpu::Device& device, const VetOptions& options);

    /// Null if the reading is not whole or is refused here. All that is found goes to the reading's report.
    [[nodiscard]] std::shared_ptr<const render::Plan> load(Reading& reading, Vetter::Retry retry);

    [[nodiscard]] Vetter& vetter() { return vetter_; }
    [[nodiscard]] const render::PlanBuilder& builder() const { return builder_; }

private:
    Vetter vetter_;
    render::PlanBuilder builder_;
};

}  // namespace limn::engine
