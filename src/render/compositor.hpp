#pragma once

#include <memory>
#include <span>

#include "render/plan.hpp"
#include "render/uniforms.hpp"

namespace limn::render {

/// Makes a leg's picture in linear half floats, at the pack's size: its generators, then its bindings' light added
/// up, then its post stages. The cost of the bindings follows the lit area.
class Compositor {
public:
    /// Split, each effect has passes of its own, tagged with its Scene::entry, so that it can be timed.
    enum class Split : std::uint8_t { no, by_effect };

    [[nodiscard]] static Result<Compositor> create(gpu::Device& device);

    /// It has one set of uniforms, so all its draws in one submission get the last values given.
    [[nodiscard]] Result<> draw(gpu::Commands& commands, const Plan& plan, const scene::FrameValues& values,
                                Split split = Split::no);

    /// Black, until the first draw. Any draw may make it another texture.
    [[nodiscard]] const std::shared_ptr<const gpu::Texture>& composite() const { return composite_; }

private:
    using SharedPicture = std::shared_ptr<const gpu::Picture>;

    struct Frame {
        gpu::Commands& commands;
        const Plan& plan;
        const scene::FrameValues& values;
        Split split;
    };

    Compositor() = default;

    Result<> fit(SharedPicture& picture, Size size);
    void draw_generators(const Frame& frame);
    void draw_bindings(const Frame& frame, std::span<BindingBlock> blocks);
    void draw_post(const Frame& frame);
    /// Into the post chain's room. Gives its box.
    Rect draw_selection(const Frame& frame, std::size_t stage);

    gpu::Device* device_ = nullptr;
    Uniforms uniforms_;
    gpu::UniformStream stream_;
    SharedPicture sum_;
    /// Post stages go back and forth between the sum and this.
    SharedPicture spare_;
    std::shared_ptr<const gpu::Texture> composite_;
};

}  // namespace limn::render
