#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <utility>

#include "retro/renderer.hpp"
#include "scene/image_source.hpp"

namespace limn::render {

/// Draws an image for effects to sample. Its picture is redrawn before each use, so legs can share one.
struct Generator {
    void draw(gpu::Commands& commands, gpu::UniformStream& uniforms, double seconds) const;

    retro::Settings settings;
    std::shared_ptr<const retro::Renderer> renderer;
    retro::Renderer::Targets targets;
    gpu::Picture picture;
};

/// Makes generators, off the render thread, unless a living plan holds the same.
class Generators {
public:
    [[nodiscard]] Result<std::shared_ptr<const Generator>> for_source(gpu::Device& device,
                                                                      const retro::Settings& settings, Size size);

private:
    std::map<std::tuple<retro::Settings, int, int>, std::weak_ptr<const Generator>> generators_;
    std::map<std::pair<std::string_view, std::uint32_t>, std::weak_ptr<const retro::Renderer>> renderers_;
};

}  // namespace limn::render
