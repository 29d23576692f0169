#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "surface/pack.hpp"

namespace limn::surface {

/// The surface's edges, thinned and joined into lines.
struct EdgeLines {
    struct Line {
        /// About a pixel apart, from the line's lower end. A pixel's centre is at whole numbers.
        std::vector<glm::vec2> points;
        /// Up to 1, by its contrast.
        float strength = 1;
    };

    /// The size that the points are in. It is the canvas's, or less if that has more pixels than 1080p, so that a wall
    /// has the same lines on any large canvas.
    Size size;
    std::vector<Line> lines;
};

/// The edges of the pack's photo, by Canny's method. With no photo, or a blank one, the outlines of its regions. Slow.
[[nodiscard]] EdgeLines find_edge_lines(const Pack& pack);

}  // namespace limn::surface
