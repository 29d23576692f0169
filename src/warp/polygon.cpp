#include "warp/polygon.hpp"

#include <algorithm>
#include <cmath>

namespace limn::warp {
namespace {

/// Twice the signed area of the triangle. Its sign tells which side of the line from `a` to `b` the point is on.
double side_of(Uv a, Uv b, Uv point) {
    return ((b.u - a.u) * (point.v - a.v)) - ((b.v - a.v) * (point.u - a.u));
}

double distance_to_segment(Uv a, Uv b, Uv point) {
    const Uv along{b.u - a.u, b.v - a.v};
    const double squared_length = (along.u * along.u) + (along.v * along.v);
    const double ahead = ((point.u - a.u) * along.u) + ((point.v - a.v) * along.v);
    const Uv nearest = between(a, b, squared_length > 0 ? std::clamp(ahead / squared_length, 0.0, 1.0) : 0);
    return std::hypot(point.u - nearest.u, point.v - nearest.v);
}

}  // namespace

Polygon clipped(const Polygon& polygon, const HalfPlane& to) {
    Polygon kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Uv from = polygon[index];
        const Uv next = polygon[(index + 1) % polygon.size()];
        const double here = to.at(from);
        const double there = to.at(next);
        if (here >= 0) kept.push_back(from);
        if (here * there < 0) kept.push_back(between(from, next, here / (here - there)));
    }
    return kept;
}

Polygon clipped_to_unit_square(Polygon polygon) {
    for (const HalfPlane side : {HalfPlane{1, 0, 0}, {-1, 0, 1}, {0, 1, 0}, {0, -1, 1}})
        polygon = clipped(polygon, side);
    return polygon;
}

// The Douglas-Peucker method, on a path that ends where it began.
Polygon simplified(const Polygon& polygon, Uv scale, double tolerance) {
    if (polygon.empty()) return {};
    const auto scaled = [&](std::size_t index) {
        const Uv point = polygon[index % polygon.size()];
        return Uv{point.u * scale.u, point.v * scale.v};
    };
    Polygon kept;
    std::vector<std::pair<std::size_t, std::size_t>> stretches{{0, polygon.size()}};
    while (!stretches.empty()) {
        const auto [first, last] = stretches.back();
        stretches.pop_back();
        std::size_t farthest = first;
        double worst = tolerance;
        for (std::size_t index = first + 1; index < last; ++index) {
            const double distance = distance_to_segment(scaled(first), scaled(last), scaled(index));
            if (distance <= worst) continue;
            farthest = index;
            worst = distance;
        }
        if (farthest == first) {
            kept.push_back(polygon[first]);
        } else {
            stretches.insert(stretches.end(), {{farthest, last}, {first, farthest}});
        }
    }
    return kept;
}

bool contains(const Polygon& polygon, Uv point) {
    if (polygon.empty()) return false;
    int winding = 0;
    Uv from = polygon.back();
    for (const Uv to : polygon) {
        if ((from.v <= point.v) != (to.v <= point.v) && (side_of(from, to, point) > 0) == (to.v > from.v))
            winding += to.v > from.v ? 1 : -1;
        from = to;
    }
    return winding != 0;
}

void add_crossings(const Polygon& polygon, Uv from, Uv to, std::vector<double>& shares) {
    // An edge that ends on the line may miss it by rounding.
    constexpr double slack = 1e-6;
    if (polygon.empty()) return;
    Uv a = polygon.back();
    for (const Uv b : polygon) {
        const double start = side_of(a, b, from);
        const double end = side_of(a, b, to);
        if (start * end < 0) {
            const double along_edge = side_of(from, to, a) / (side_of(from, to, a) - side_of(from, to, b));
            if (along_edge > -slack && along_edge < 1 + slack) shares.push_back(start / (start - end));
        }
        a = b;
    }
}

}  // namespace limn::warp
