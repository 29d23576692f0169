#pragma once

#include <memory>

#include "project/show_reader.hpp"
#include "render/plan_builder.hpp"
#include "shadercheck/shader_validator.hpp"

namespace limn::engine {

struct ValidationOptions {
    /// A program that answers to shadercheck::validator_flag. By default, this one.
    Path program;
    /// By default, under the user's cache folder.
    Path cache_folder;
    shadercheck::ValidationCache::Access access = shadercheck::ValidationCache::Access::read_write;
    /// A scene predicted to take longer is refused. A frame this long stalls the show, and resets most GPUs.
    double max_frame_s = 3;

    /// For a frame that no audience waits for. Nothing is written.
    [[nodiscard]] static ValidationOptions for_stills() {
        return {.access = shadercheck::ValidationCache::Access::read_only, .max_frame_s = 30};
    }
};

/// From a parsed scene to a plan: vets its shaders in the child, then builds it. Slow, and for one thread.
class PlanLoader {
public:
    PlanLoader(gpu::Device& device, const ValidationOptions& options, OpenVideo open_video = {});
    /// For another thread. It has a validator of its own, and its plans share their GPU memory with those of `other`.
    PlanLoader(gpu::Device& device, const ValidationOptions& options, const PlanLoader& other);

    /// Null if the parsed scene is not whole or is refused here. All that is found goes to the parsed scene's report.
    /// `costs_ms` gets each Scene::entry's predicted time, if it gets that far. Built-in effects are timed only for it.
    [[nodiscard]] std::shared_ptr<const render::Plan> load(project::ParsedScene& parsed,
                                                           shadercheck::ShaderValidator::Retry retry,
                                                           std::vector<double>* costs_ms = nullptr);

    [[nodiscard]] shadercheck::ShaderValidator& validator() { return validator_; }
    [[nodiscard]] const render::PlanBuilder& builder() const { return *builder_; }

private:
    double max_frame_s_;
    shadercheck::ShaderValidator validator_;
    std::shared_ptr<render::PlanBuilder> builder_;
};

}  // namespace limn::engine
