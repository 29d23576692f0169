#pragma once

#include "gpu/filter.hpp"

namespace limn::filters {

/// Finds the glow around a picture's light: a tight one and a wide one, each the same share of the picture at any
/// resolution. It ends about a sixth of the shorter side from the light, and past that is exactly 0.
class Bloom {
public:
    struct Params {
        /// The luma under which light does not glow.
        double threshold = 0;
        /// From 0, all tight, to 1, all wide.
        double radius = 0.6;
    };

    /// Intermediate textures for pictures of one size.
    struct Targets {
        [[nodiscard]] static Result<Targets> create(gpu::Device& device, Size picture);

        gpu::Picture bright;
        gpu::Picture coarse;
        gpu::Picture wide;
        /// The result, which holds as much light as passed the threshold.
        gpu::Picture glow;
    };

    [[nodiscard]] static Result<Bloom> create(const gpu::Device& device);

    /// With a `selection`, only the light where its red is above 0 glows.
    void draw(gpu::Commands& commands, gpu::UniformStream& uniforms, const Params& params, const gpu::Picture& source,
              const gpu::Picture* selection, const Targets& targets) const;

private:
    gpu::Filter gather_;
    gpu::Filter gather_selected_;
    gpu::Filter spread_;
    gpu::Filter combine_;
};

}  // namespace limn::filters
