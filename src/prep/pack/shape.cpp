#include "prep/pack/shape.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "prep/pack/polygon_fill.hpp"

namespace limn::prep {
namespace {

using Points = std::vector<cv::Point2d>;

/// How far the straight pieces may be from a curved line. It is about one grey level.
constexpr double flatness_px = 0.004;
/// A curve is cut into about this many pieces at most.
constexpr double max_pieces = 1 << 20;

Points flatten_ellipse(cv::Point2d corner, cv::Point2d opposite) {
    const cv::Point2d centre = (corner + opposite) / 2;
    const cv::Point2d radii = centre - corner;
    const double radius = std::max({std::abs(radii.x), std::abs(radii.y), 1.0});
    Points points(cvCeil(std::numbers::pi * std::sqrt(radius / (2 * flatness_px))));
    for (std::size_t index = 0; index < points.size(); ++index) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(index) / static_cast<double>(points.size());
        points[index] = centre + cv::Point2d(radii.x * std::cos(angle), radii.y * std::sin(angle));
    }
    return points;
}

/// The tangent of a centripetal Catmull-Rom spline at `here`, for the span from there to `next`.
cv::Point2d spline_tangent(cv::Point2d before, cv::Point2d here, cv::Point2d next, bool is_corner) {
    const double in = std::sqrt(cv::norm(here - before));
    const double out = std::sqrt(cv::norm(next - here));
    // This is what the formula below gives if `before` is `next` mirrored at `here`.
    if (is_corner || std::min(in, out) < 1e-3) return next - here;
    return ((here - before) / in - (next - before) / (in + out) + (next - here) / out) * out;
}

Points flatten_curve(const Points& knots, const std::set<std::size_t>& corners) {
    const std::size_t count = knots.size();
    Points points;
    for (std::size_t first = 0; first < count; ++first) {
        const std::size_t second = (first + 1) % count;
        // The span is the Bezier curve a, b, c, d.
        const cv::Point2d a = knots[first];
        const cv::Point2d d = knots[second];
        const cv::Point2d b = a + spline_tangent(knots[(first + count - 1) % count], a, d, corners.contains(first)) / 3;
        const cv::Point2d c = d + spline_tangent(knots[(second + 1) % count], d, a, corners.contains(second)) / 3;
        const double bend = std::max(cv::norm(a - 2 * b + c), cv::norm(b - 2 * c + d));
        const int pieces =
            cvCeil(std::clamp(std::sqrt(0.75 * bend / flatness_px), 1.0, max_pieces / static_cast<double>(count)));
        for (int piece = 0; piece < pieces; ++piece) {
            const double t = static_cast<double>(piece) / pieces;
            const double s = 1 - t;
            points.push_back(s * s * s * a + 3 * s * s * t * b + 3 * s * t * t * c + t * t * t * d);
        }
    }
    return points;
}

}  // namespace

Patch Shape::filled(Size canvas) const {
    // This keeps a point that is far off the canvas within the range of an int.
    constexpr double max_uv = 100;
    Points at;
    for (const cv::Point2d uv : points)
        at.emplace_back(std::clamp(uv.x, -max_uv, max_uv) * canvas.width,
                        std::clamp(uv.y, -max_uv, max_uv) * canvas.height);
    switch (kind) {
        case Kind::polygon: return fill_polygon(at, canvas);
        case Kind::rectangle: return fill_polygon({at[0], {at[1].x, at[0].y}, at[1], {at[0].x, at[1].y}}, canvas);
        case Kind::ellipse: return fill_polygon(flatten_ellipse(at[0], at[1]), canvas);
        case Kind::curve: return fill_polygon(flatten_curve(at, corners), canvas);
    }
    std::unreachable();
}

nlohmann::json Shape::to_json(bool subtracts) const {
    // Seven decimals are a thousandth of a pixel on the largest canvas.
    const auto rounded = [](double value) { return std::round(value * 1e7) / 1e7; };
    nlohmann::json stroke;
    nlohmann::json& list = stroke[kind_names[std::to_underlying(kind)]];
    for (const cv::Point2d point : points) {
        const nlohmann::json uv{rounded(point.x), rounded(point.y)};
        if (kind == Kind::rectangle || kind == Kind::ellipse) {
            list.push_back(uv[0]);
            list.push_back(uv[1]);
        } else {
            list.push_back(uv);
        }
    }
    if (!corners.empty()) stroke["corners"] = corners;
    if (subtracts) stroke["subtract"] = true;
    return stroke;
}

}  // namespace limn::prep
