#include "warp/footprint.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"

namespace limn::warp {
namespace {

/// The output, without any part that is at or beyond the horizon of its corners' perspective.
Polygon before_horizon(const Warp& warp) {
    constexpr double margin = 1e-3;
    Uv centre;
    for (const Uv corner : warp.alignment().corners) centre = {centre.u + (corner.u / 4), centre.v + (corner.v / 4)};
    const auto& rows = warp.output_to_source().rows;
    const double depth = HalfPlane{rows[6], rows[7], rows[8]}.at(centre);
    return clipped({unit_square.begin(), unit_square.end()},
                   {rows[6] / depth, rows[7] / depth, (rows[8] / depth) - margin});
}

/// The output's border in the picture, before the fit. A flip leaves the border where it is.
Polygon warped_border(const Warp& warp) {
    const Alignment& alignment = warp.alignment();
    if (!alignment.enabled) return {unit_square.begin(), unit_square.end()};
    const int steps = alignment.field || !alignment.points.empty() ? limits::warp_field_side - 1 : 1;
    const Polygon corners = before_horizon(warp);
    Polygon border;
    for (std::size_t side = 0; side < corners.size(); ++side) {
        for (int step = 0; step < steps; ++step) {
            const Uv at = between(corners[side], corners[(side + 1) % corners.size()], 1.0 * step / steps);
            const Uv source = warp.field_at(at);
            if (std::isfinite(source.u + source.v)) border.push_back(source);
        }
    }
    return border;
}

Polygon mapped(Polygon polygon, const auto& map) {
    std::ranges::transform(polygon, polygon.begin(), map);
    return polygon;
}

Polygon with_few_points(const Polygon& polygon, Size canvas) {
    double tolerance = Footprint::tolerance;
    Polygon outline = simplified(polygon, outline_scale(canvas), tolerance);
    while (outline.size() > Footprint::max_points) outline = simplified(polygon, outline_scale(canvas), tolerance *= 2);
    return outline.size() >= 3 ? outline : Polygon{};
}

}  // namespace

Footprint Footprint::of(const PlacedOutput& output, Size size, Size canvas) {
    const Uv scale = fit_scale(output.warp->alignment().fit, output.view.pixels(canvas), size);
    const auto fit = [&](Uv warped) {
        return Uv{((warped.u - 0.5) * scale.u) + 0.5, ((warped.v - 0.5) * scale.v) + 0.5};
    };
    const auto to_canvas = [&](Uv in_view) { return output.view.to_canvas(in_view); };
    const Polygon border = warped_border(*output.warp);
    const Polygon in_view = clipped_to_unit_square(mapped(clipped_to_unit_square(border), fit));
    return {.picture = with_few_points(mapped(in_view, to_canvas), canvas),
            .frame = with_few_points(clipped_to_unit_square(mapped(mapped(border, fit), to_canvas)), canvas)};
}

Uv outline_scale(Size canvas) {
    constexpr double min_longer_side = 2048;
    const double zoom = std::max(min_longer_side / std::max(canvas.width, canvas.height), 1.0);
    return {zoom * canvas.width, zoom * canvas.height};
}

}  // namespace limn::warp
