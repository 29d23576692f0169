#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "surface/pack.hpp"

namespace limn::render {

/// Where a LightSampler reads the canvas: a list of lights, each the weighted mean of some pixels. Building it is slow
/// work for a worker thread. A radius is in shares of the canvas's height.
class SamplePoints {
public:
    /// Sample in light_sampler.wgsl.
    struct Sample {
        float u = 0;
        float v = 0;
        /// Those of one light sum to 1.
        float weight = 0;
    };

    /// The budget of samples is shared among `places`, which is how many calls of the three below there will be.
    SamplePoints(Size canvas, std::size_t places);

    /// One light, weighted by the layers' masks. With no layer it is black.
    void add_region(const surface::Pack& pack, std::span<const surface::Slice> members);
    /// One light. It has at least the pixel under `centre`.
    void add_disc(Uv centre, double radius);
    /// `lights` of them, each the mean of an equal stretch of the line, out to `radius` on both sides.
    void add_line(std::span<const Uv> corners, double radius, int lights);

    [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }
    /// For each light, the index after its last sample.
    [[nodiscard]] const std::vector<std::uint32_t>& ends() const { return ends_; }

private:
    /// A place in pixels. One that is off the canvas is left out.
    void add(double x, double y);
    void add_pixel(int x, int y, float weight);
    void end_light();
    [[nodiscard]] std::size_t light_begin() const { return ends_.empty() ? 0 : ends_.back(); }

    Size canvas_;
    std::size_t max_for_line_;
    std::size_t max_for_area_;
    std::vector<Sample> samples_;
    std::vector<std::uint32_t> ends_;
};

}  // namespace limn::render
