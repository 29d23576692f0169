#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "base/color.hpp"
#include "gpu/picture.hpp"
#include "gpu/uniform_stream.hpp"
#include "retro/camera.hpp"

namespace limn::retro {

/// All that a scene's picture depends on, besides its seed.
struct Moment {
    double seconds = 0;
    /// 1 is normal.
    double speed = 1;
    /// Linear.
    Color ink{};
};

/// What the tube shows. scenes/NAME.cpp adds one, by defining make_NAME with the signature of MakeScene.
class Scene {
public:
    virtual ~Scene() = default;

    /// Replaces all of `target`, in linear light that may pass 1.
    virtual void draw(gpu::Commands& commands, gpu::UniformStream& uniforms, const Moment& moment,
                      const gpu::Picture& target) const = 0;
};

using MakeScene = Result<std::unique_ptr<Scene>>(gpu::Device& device, std::uint32_t seed);

/// `choice` is one of scene_choices().
[[nodiscard]] Result<std::unique_ptr<Scene>> make_scene(gpu::Device& device, std::string_view choice,
                                                        std::uint32_t seed);

/// View in beam.wgsl: how a scene's uniforms begin.
struct ViewBlock {
    std::array<float, 16> to_clip;
    Point eye;
    float focal_px;
    Color ink;
    std::array<float, 2> size;
    alignas(8) float line_px;

    [[nodiscard]] static ViewBlock of(const Camera& camera, const Color& ink);
};

/// beam.wgsl, followed by these files of this folder.
[[nodiscard]] std::string beam_shader(std::initializer_list<std::string_view> files);

}  // namespace limn::retro
