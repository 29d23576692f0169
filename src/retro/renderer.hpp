#pragma once

#include <memory>

#include "filters/bloom.hpp"
#include "filters/tube.hpp"
#include "retro/scene.hpp"
#include "retro/settings.hpp"

namespace limn::retro {

/// A scene on a glowing tube. It keeps nothing from one frame to the next: a picture is a function of the settings and
/// the time.
class Renderer {
public:
    /// Intermediate textures. Their size is the scene's resolution, which may be under the target's.
    struct Targets {
        [[nodiscard]] static Result<Targets> create(gpu::Device& device, Size size);

        gpu::Picture scene;
        filters::Bloom::Targets bloom;
    };

    /// For this scene and seed, with any of the other settings.
    [[nodiscard]] static Result<Renderer> create(gpu::Device& device, const Settings& settings,
                                                 WGPUTextureFormat format);

    void draw(gpu::Commands& commands, gpu::UniformStream& uniforms, const Settings& settings, double seconds,
              const Targets& targets, const gpu::Target& target) const;

private:
    std::unique_ptr<Scene> scene_;
    filters::Bloom bloom_;
    filters::Tube tube_;
};

}  // namespace limn::retro
