#include "surface/edge_distance.hpp"

#include <algorithm>
#include <cmath>

namespace limn::surface {
namespace {

/// To the nearest pixel of the same column that is outside. The patch's rim ends every column.
std::vector<float> along_columns(const Patch& patch) {
    std::vector<float> distances(patch.inside.size());
    for (std::size_t at = patch.width; at < distances.size(); ++at)
        distances[at] = patch.inside[at] != 0 ? distances[at - patch.width] + 1 : 0;
    for (std::size_t at = distances.size() - patch.width; at-- > 0;)
        distances[at] = std::min(distances[at], distances[at + patch.width] + 1);
    return distances;
}

/// Each column's nearest pixel is, along a row, a parabola of squared distance. The lowest of them is the answer.
void across_row(std::span<float> row) {
    struct Parabola {
        double column;
        double height;
        double lowest_from;
    };
    std::vector<Parabola> lowest{{0, 0, -1e30}};
    for (std::size_t x = 1; x < row.size(); ++x) {
        Parabola next{.column = static_cast<double>(x), .height = static_cast<double>(row[x]) * row[x]};
        while (true) {
            const Parabola& last = lowest.back();
            next.lowest_from =
                (((next.height - last.height) / (next.column - last.column)) + next.column + last.column) / 2;
            if (next.lowest_from > last.lowest_from) break;
            lowest.pop_back();
        }
        lowest.push_back(next);
    }
    for (std::size_t x = row.size(); x-- > 0;) {
        while (lowest.back().lowest_from > static_cast<double>(x)) lowest.pop_back();
        const double across = static_cast<double>(x) - lowest.back().column;
        row[x] = static_cast<float>(std::sqrt((across * across) + lowest.back().height) - 0.5);
    }
}

}  // namespace

DistanceField edge_distance(const Mask& mask) {
    const Patch patch(mask);
    std::vector<float> distances = along_columns(patch);
    for (std::size_t at = 0; at < distances.size(); at += patch.width)
        across_row(std::span(distances).subspan(at, patch.width));
    return DistanceField::of(patch, distances);
}

}  // namespace limn::surface
