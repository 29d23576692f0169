#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <optional>
#include <span>

#include "prep/things/contour.hpp"

namespace limn::prep {
namespace {

struct Line {
    [[nodiscard]] double distance_to(cv::Point2f point) const { return std::abs(direction.cross(point - origin)); }
    [[nodiscard]] cv::Point2f nearest_to(cv::Point2f point) const {
        return origin + (direction * direction.dot(point - origin));
    }

    cv::Point2f origin;
    cv::Point2f direction;
};

Line line_through(std::span<const cv::Point2f> points) {
    // A fit that ignores bumps is slow, so it gets only some of a long side's points.
    Contour some;
    for (std::size_t at = 0; at < points.size(); at += 1 + (points.size() / 32)) some.push_back(points[at]);
    cv::Vec4f fit;
    cv::fitLine(some, fit, cv::DIST_L1, 0, 0.01, 0.01);
    return {.origin = {fit[2], fit[3]}, .direction = {fit[0], fit[1]}};
}

/// None if the lines are so near to parallel that they make no corner.
std::optional<cv::Point2f> corner_of(const Line& a, const Line& b) {
    const double sine = a.direction.cross(b.direction);
    if (std::abs(sine) < 0.4) return {};
    return a.origin + (a.direction * ((b.origin - a.origin).cross(b.direction) / sine));
}

/// The distances of some points from a path, in rising order.
std::vector<double> distances_from(const Contour& path, const Contour& points) {
    std::vector<double> distances(points.size());
    std::ranges::transform(points, distances.begin(),
                           [&](cv::Point2f point) { return std::abs(cv::pointPolygonTest(path, point, true)); });
    std::ranges::sort(distances);
    return distances;
}

/// A short bump and one blunt corner are taken for the model's mistakes.
bool is_close_fit(const Contour& quad, const Contour& outline, float cell_px) {
    const std::vector<double> sides = distances_from(quad, outline);
    const std::vector<double> corners = distances_from(outline, quad);
    // This is the share of its area in which the two differ. For a circle it is 0.17.
    const double misfit = cv::mean(sides)[0] * cv::arcLength(quad, true) / cv::contourArea(quad);
    return misfit < 0.1 && sides[sides.size() * 85 / 100] < 0.7 * cell_px && sides.back() < 2.5 * cell_px &&
           corners[2] < 1.5 * cell_px && corners[3] < 3 * cell_px;
}

/// True if the middle third of a side's points stands out from the others, as at the top of a small arch.
bool is_bowed(Contour side, cv::Point2f along, float cell_px) {
    std::ranges::sort(side, {}, [&](cv::Point2f point) { return along.dot(point); });
    const auto third = [&](std::size_t index) {
        const cv::Scalar mean =
            cv::mean(Contour(side.begin() + (side.size() * index / 3), side.begin() + (side.size() * (index + 1) / 3)));
        return cv::Point2d(mean[0], mean[1]);
    };
    const cv::Point2d chord = third(2) - third(0);
    const double bow = std::abs(chord.cross(third(1) - third(0))) / cv::norm(chord);
    return bow > std::max(0.25 * cell_px, 0.06 * cv::norm(chord));
}

/// Perspective hardly narrows something small, so a small quad that tapers is more likely a stone.
bool is_small_and_tapered(const Contour& quad, float cell_px) {
    const auto sine_between = [](cv::Point2f a, cv::Point2f b) {
        return std::abs(a.cross(b)) / cv::norm(a) / cv::norm(b);
    };
    return cv::arcLength(quad, true) < 60 * cell_px &&
           std::max(sine_between(quad[1] - quad[0], quad[2] - quad[3]),
                    sine_between(quad[3] - quad[0], quad[2] - quad[1])) > 0.25;
}

/// Windows, doors and panels are quads. A small one is too rounded in the mask for its sides to be found one by one.
std::optional<Contour> as_quad(const Contour& outline, float cell_px) {
    Contour hull;
    cv::convexHull(outline, hull);
    if (hull.size() < 4) return {};
    Contour quad;
    cv::approxPolyN(hull, quad, 4, -1, true);
    if (quad.size() != 4 || cv::contourArea(outline) < 0.7 * cv::contourArea(quad)) return {};

    std::array<Contour, 4> sides;
    for (const cv::Point2f point : outline) {
        std::array<double, 4> distances{};
        std::array<double, 4> shares{};
        for (int side = 0; side < 4; ++side) {
            const cv::Point2f along = quad[(side + 1) % 4] - quad[side];
            distances[side] = std::abs(along.cross(point - quad[side])) / cv::norm(along);
            shares[side] = along.dot(point - quad[side]) / along.dot(along);
        }
        const auto side = std::ranges::min_element(distances) - distances.begin();
        if (std::abs(shares[side] - 0.5) < 0.36) sides[side].push_back(point);
    }
    if (std::ranges::any_of(sides, [](const Contour& side) { return side.size() < 3; })) return {};
    for (int side = 0; side < 4; ++side) {
        const auto corner = corner_of(line_through(sides[(side + 3) % 4]), line_through(sides[side]));
        if (!corner) return {};
        quad[side] = *corner;
    }
    for (int side = 0; side < 4; ++side) {
        if (is_bowed(sides[side], quad[(side + 1) % 4] - quad[side], cell_px)) return {};
    }

    if (!is_close_fit(quad, outline, cell_px) || is_small_and_tapered(quad, cell_px)) return {};
    return quad;
}

/// A straight run of an outline's points, from `first` to `last`.
struct Side {
    std::size_t first = 0;
    std::size_t last = 0;
    Line line;
};

/// `points` is an open path, which is split at its farthest point from its chord until each part is straight or short.
void find_sides(const Contour& points, std::size_t first, std::size_t last, float cell_px, std::vector<Side>& sides) {
    if (last - first < 12) return;
    const cv::Point2f chord = points[last] - points[first];
    const double length = cv::norm(chord);
    const auto bulge = [&](cv::Point2f point) {
        return length < cell_px ? cv::norm(point - points[first])
                                : std::abs(chord.cross(point - points[first])) / length;
    };
    const std::span run = std::span(points).subspan(first, last - first + 1);
    const auto farthest = std::ranges::max_element(run, {}, bulge);
    if (bulge(*farthest) > 0.9 * cell_px) {
        const std::size_t middle = first + (farthest - run.begin());
        if (middle == last) return;
        find_sides(points, first, middle, cell_px, sides);
        find_sides(points, middle, last, cell_px, sides);
        return;
    }
    // The ends are left out, since the mask rounds its corners.
    const std::span inner = run.subspan(3, run.size() - 6);
    const Line line = line_through(inner);
    double summed = 0;
    for (const cv::Point2f point : inner) summed += line.distance_to(point);
    if (length > 5 * cell_px && summed / static_cast<double>(inner.size()) < std::min(0.008 * length, 0.2 * cell_px))
        sides.push_back({first + 3, last - 3, line});
}

}  // namespace

Contour straighten(const Contour& outline, float cell_px) {
    if (auto quad = as_quad(outline, cell_px)) return *std::move(quad);

    // The path starts at the point that is farthest out, so that its start is not in the middle of a side.
    const cv::Scalar mean = cv::mean(outline);
    const auto from_middle = [&](cv::Point2f point) { return std::hypot(point.x - mean[0], point.y - mean[1]); };
    Contour points(outline.size());
    std::ranges::rotate_copy(outline, std::ranges::max_element(outline, {}, from_middle), points.begin());
    std::vector<Side> sides;
    find_sides(points, 0, points.size() - 1, cell_px, sides);
    // A bough has straight stretches too, but only what is built is made of a few long ones.
    std::size_t straight_points = 0;
    for (const Side& side : sides) straight_points += side.last - side.first;
    if (straight_points < points.size() / 2 || straight_points < sides.size() * points.size() / 16) return outline;

    Contour result;
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const Side& side = sides[index];
        const Side& next = sides[(index + 1) % sides.size()];
        result.push_back(side.line.nearest_to(points[side.first]));
        result.push_back(side.line.nearest_to(points[side.last]));
        Contour between;
        for (std::size_t at = side.last; at != next.first; at = (at + 1) % points.size()) between.push_back(points[at]);
        const std::optional<cv::Point2f> corner = corner_of(side.line, next.line);
        const auto is_at_corner = [&](cv::Point2f point) { return cv::norm(point - *corner) < 3 * cell_px; };
        if (corner && std::ranges::all_of(between, is_at_corner)) between = {result.back(), *corner};
        if (!between.empty()) result.insert(result.end(), between.begin() + 1, between.end());
    }
    return result;
}

}  // namespace limn::prep
