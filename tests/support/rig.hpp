#pragma once

#include "engine/plan_loader.hpp"
#include "media/video.hpp"
#include "playout/still.hpp"
#include "tests/support/show.hpp"

namespace limn::test {

/// What one still is drawn with.
struct StillFlags {
    double seconds = 0;
    std::optional<Size> size;
    warp::Pattern pattern = warp::Pattern::none;
    bool idle_beat = false;
};

/// A GPU, and a loader with a vetting cache of its own.
struct Rig {
    [[nodiscard]] engine::ValidationOptions validation() const {
        return {.program = LIMN_PROGRAM, .cache_folder = cache.path()};
    }

    /// Fails the test if the show is refused.
    [[nodiscard]] std::shared_ptr<const render::Plan> plan(project::ParsedScene reading);
    /// Fails the test if it is not.
    [[nodiscard]] std::string refusal(project::ParsedScene reading, shadercheck::ShaderValidator::Retry retry =
                                                                        shadercheck::ShaderValidator::Retry::yes);

    [[nodiscard]] Image still(const Show& show, const StillFlags& flags = {});
    /// The composite's RGBA floats.
    [[nodiscard]] std::vector<float> composite(const render::Plan& plan, const scene::FrameValues& values) const;

    /// Endless shaders are run only on a software GPU, which can be killed with its process.
    void skip_unless_software() const;

    Folder cache;
    std::unique_ptr<gpu::Device> device = must(gpu::Device::open());
    engine::PlanLoader loader{*device, validation(), media::open_video};
};

}  // namespace limn::test
