#pragma once

#include <functional>
#include <span>

#include "surface/edge_lines.hpp"

/// The edge lines as pictures, each of the lines' own size.
namespace limn::surface {

/// Grey: each line about two pixels wide, at its strength.
[[nodiscard]] Image edge_map(const EdgeLines& edges);

/// What is known at one pixel of the nearest line. Lengths are in the canvas's pixels.
struct NearestLine {
    float distance = 0;
    /// How far along the line the nearest point is, from 0 to 1.
    float along = 0;
    float length = 0;
    /// From 0 to 1, and unrelated from one line to the next.
    float seed = 0;
};

/// Calls `take_row` for each row, from several threads. There is at least one line.
void find_nearest_lines(const EdgeLines& edges, Size canvas,
                        const std::function<void(int y, std::span<const NearestLine> row)>& take_row);

}  // namespace limn::surface
