#pragma once

#include "filters/bloom.hpp"
#include "filters/tube.hpp"
#include "scene/evaluator.hpp"

namespace limn::render {

/// What draws the stages of `post`.
class PostShaders {
public:
    /// Intermediate textures for a canvas of one size. Each stage overwrites them.
    struct Scratch {
        [[nodiscard]] static Result<Scratch> create(gpu::Device& device, Size canvas);

        gpu::Picture selection;
        filters::Bloom::Targets bloom;
    };

    struct Step {
        scene::PostKind kind;
        const scene::BindingValues& values;
        double seconds = 0;
        /// The bounding box of the selection, if the scratch textures hold one.
        std::optional<Rect> selected;
    };

    [[nodiscard]] static Result<PostShaders> create(gpu::Device& device);

    void draw(gpu::Commands& commands, gpu::UniformStream& uniforms, const Step& step, const Scratch& scratch,
              const gpu::Picture& from, const gpu::Picture& to) const;

private:
    Result<> warm_up(gpu::Device& device) const;

    filters::Bloom bloom_;
    filters::Tube add_glow_;
    filters::Tube crt_;
};

}  // namespace limn::render
