#pragma once

#include <memory>

#include "engine/design/show_reader.hpp"
#include "engine/vet/shader_validator.hpp"
#include "render/plan_builder.hpp"

namespace limn::engine {

struct ValidationOptions {
    /// A program that answers to validator_flag. By default, this one.
    Path program;
    /// By default, under the user's cache folder.
    Path cache_folder;
    ValidationCache::Access access = ValidationCache::Access::read_write;
    /// A scene predicted to take longer is refused. The default is a frozen show, and on most systems a GPU reset.
    double longest_frame_s = 3;

    /// For a frame that no audience waits for. Nothing is written.
    [[nodiscard]] static ValidationOptions for_stills() {
        return {.access = ValidationCache::Access::read_only, .longest_frame_s = 30};
    }
};

/// From a reading to a plan: vets its shaders in the child, then builds it. Slow, and for one thread.
class PlanLoader {
public:
    PlanLoader(gpu::Device& device, const ValidationOptions& options, OpenVideo open_video = {});

    /// Null if the reading is not whole or is refused here. All that is found goes to the reading's report.
    /// `costs_ms` gets each Scene::entry's predicted time, if it gets that far. Built-in effects are timed only for it.
    [[nodiscard]] std::shared_ptr<const render::Plan> load(ParsedScene& reading, ShaderValidator::Retry retry,
                                                           std::vector<double>* costs_ms = nullptr);

    [[nodiscard]] ShaderValidator& validator() { return validator_; }
    [[nodiscard]] const render::PlanBuilder& builder() const { return builder_; }

private:
    double longest_frame_s_;
    ShaderValidator validator_;
    render::PlanBuilder builder_;
};

}  // namespace limn::engine
