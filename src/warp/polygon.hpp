#pragma once

#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace limn::warp {

/// A closed outline. It may be concave, and may cross itself.
using Polygon = std::vector<Uv>;

/// The points where a * u + b * v + c is 0 or more.
struct HalfPlane {
    double a = 0;
    double b = 0;
    double c = 0;

    [[nodiscard]] double at(Uv point) const { return (a * point.u) + (b * point.v) + c; }
};

/// The point that is `share` of the way from one to the other.
[[nodiscard]] inline Uv between(Uv from, Uv to, double share) {
    return {from.u + (share * (to.u - from.u)), from.v + (share * (to.v - from.v))};
}

[[nodiscard]] Polygon clipped(const Polygon& polygon, const HalfPlane& to);
[[nodiscard]] Polygon clipped_to_unit_square(Polygon polygon);
/// Without the points that lie within `tolerance` of a straighter outline. `scale` turns uv into the tolerance's unit.
[[nodiscard]] Polygon simplified(const Polygon& polygon, Uv scale, double tolerance);
/// By the nonzero winding rule.
[[nodiscard]] bool contains(const Polygon& polygon, Uv point);
/// Adds the shares of the way from `from` to `to` at which the polygon's edges cross that line or end on it.
void add_crossings(const Polygon& polygon, Uv from, Uv to, std::vector<double>& shares);

}  // namespace limn::warp
