#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "render/uniforms.hpp"

namespace limn::bench {

/// The plain way to composite: one pass over the whole canvas for each region of each binding, in depth order,
/// with a full-size mask for each region. It is the tests' oracle and the benchmark's baseline, and no part of
/// the product. Its shaders must have been vetted.
class FullCanvas {
public:
    struct Pass {
        std::size_t binding = 0;
        std::uint32_t member = 0;
        /// Around all that it can light, if that is known to be less than the canvas.
        std::optional<Rect> box;
        const gpu::Pipeline* pipeline = nullptr;
        std::uint32_t offset = 0;
    };

    enum class Scissor : std::uint8_t { none, to_box };

    /// `boxed` says for each binding whether it stays within its masks' boxes. By default none does.
    [[nodiscard]] static Result<FullCanvas> create(gpu::Device& device, std::shared_ptr<const scene::Scene> scene,
                                                   const std::vector<bool>& boxed = {});

    /// Those that draw in this frame.
    [[nodiscard]] std::vector<Pass> passes(const scene::FrameValues& values) const;

    void draw(gpu::Commands& commands, const scene::FrameValues& values, std::span<const Pass> passes,
              Scissor scissor = Scissor::none);

    [[nodiscard]] const gpu::Texture& composite() const { return composite_; }

private:
    std::shared_ptr<const scene::Scene> scene_;
    std::map<std::string, gpu::Pipeline> pipelines_;
    std::vector<Pass> passes_;
    render::Uniforms uniforms_;
    gpu::Texture masks_;
    gpu::Buffer pass_blocks_;
    gpu::BindGroup group_;
    gpu::Texture composite_;
};

}  // namespace limn::bench
