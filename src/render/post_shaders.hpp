#pragma once

#include "retro/bloom.hpp"
#include "retro/tube.hpp"
#include "scene/evaluator.hpp"

namespace limn::render {

/// What draws the stages of `post`.
class PostShaders {
public:
    /// Working room for a canvas of one size. Nothing in it outlasts a stage.
    struct Scratch {
        [[nodiscard]] static Result<Scratch> create(gpu::Device& device, Size canvas);

        gpu::Picture selection;
        retro::Bloom::Targets bloom;
    };

    struct Step {
        scene::PostKind kind;
        const scene::BindingValues& values;
        double seconds = 0;
        /// The box of the selection, if the room holds one.
        std::optional<Rect> selected;
    };

    [[nodiscard]] static Result<PostShaders> create(gpu::Device& device);

    void draw(gpu::Commands& commands, gpu::UniformStream& uniforms, const Step& step, const Scratch& scratch,
              const gpu::Picture& from, const gpu::Picture& to) const;

private:
    Result<> warm_up(gpu::Device& device) const;

    retro::Bloom bloom_;
    retro::Tube add_glow_;
    retro::Tube crt_;
};

}  // namespace limn::render
