#pragma once

#include <optional>

#include "filters/glitch.hpp"
#include "gpu/filter.hpp"
#include "gpu/output.hpp"

namespace limn::filters {

/// Dark rows, in whole pixels of the target.
struct Scanlines {
    int period = 0;
    int thickness = 0;
    /// How far down they have drifted.
    int offset = 0;

    [[nodiscard]] static Scanlines at(double seconds, Size screen);
};

/// The last pass: adds a glow, and gives the picture a tube's fringes, scanlines, vignette and glitches. Each of those
/// moves light or takes it away, so black stays black.
class Tube {
public:
    /// What it is compiled to do.
    struct Features {
        bool glow = false;
        bool crt = false;
        /// It works in a show's picture: only where a selection says, and only so much.
        bool blend = false;
    };

    struct Params {
        double glow = 0;
        /// How far red and blue part, as a share of the distance from the middle.
        double chroma = 0.0015;
        /// From 0 to 1: how dark the scanlines and the corners are.
        double scanlines = 0;
        double vignette = 0;
        double seconds = 0;
        std::optional<Glitch> glitch;
        /// The part of the target that is the tube's face. By default, all.
        std::optional<Rect> face;
        double opacity = 1;
    };

    struct Inputs {
        const gpu::Picture* source = nullptr;
        const gpu::Picture* glow = nullptr;
        /// Its red is the share of each pixel that is changed. With none, all.
        const gpu::Picture* selection = nullptr;
    };

    /// A target of 8 bits gets dithered sRGB, and any other linear light.
    [[nodiscard]] static Result<Tube> create(const gpu::Device& device, Features features, WGPUTextureFormat format);

    void draw(gpu::Commands& commands, gpu::UniformStream& uniforms, Params params, const Inputs& inputs,
              const gpu::Target& target) const;

private:
    gpu::Filter filter_;
};

}  // namespace limn::filters
