#pragma once

#include <memory>

#include "render/plan.hpp"
#include "render/uniforms.hpp"

namespace limn::render {

/// Adds up a plan's light in linear half floats, at the pack's size. Its cost follows the lit area.
class Compositor {
public:
    /// Split, each effect has a pass of its own, tagged with the index of its first binding, so that it can be timed.
    enum class Split : std::uint8_t { no, by_effect };

    [[nodiscard]] static Result<Compositor> create(gpu::Device& device);

    /// It has one set of uniforms, so all its draws in one submission get the last values given.
    [[nodiscard]] Result<> draw(gpu::Commands& commands, const Plan& plan, const scene::FrameValues& values,
                                Split split = Split::no);

    /// Black, until the first draw. A new texture whenever the size changes.
    [[nodiscard]] const std::shared_ptr<const gpu::Texture>& composite() const { return composite_; }

private:
    Compositor(gpu::Device& device, Uniforms uniforms) : device_(&device), uniforms_(std::move(uniforms)) {}

    Result<> resize(Size size);

    gpu::Device* device_;
    Uniforms uniforms_;
    std::shared_ptr<const gpu::Texture> composite_;
};

}  // namespace limn::render
