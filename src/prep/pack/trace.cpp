#include "prep/pack/trace.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace limn::prep {
namespace {

using Loop = std::vector<cv::Point2f>;

constexpr float trace_tolerance_px = 0.8F;
/// The tolerance is raised for a mask so ragged that it would take more points than this.
constexpr std::size_t max_traced_points = 30'000;

/// Walks round an island clockwise, or round a hole anticlockwise, from the top side of the lit pixel `start`. It gives
/// a point on each side that it passes, placed between the two pixels by their values. cv::findContours gives the
/// centres of pixels, which would shrink the region.
Loop follow_edge(const cv::Mat1b& mask, float level, cv::Point start, cv::Mat1b& passed_tops) {
    const cv::Point up(0, -1);
    const auto value = [&](cv::Point at) { return static_cast<float>(mask(at)); };
    Loop loop;
    cv::Point at = start;
    cv::Point outwards = up;
    do {
        if (outwards == up) passed_tops(at) = 1;
        const float share = (value(at) - level) / (value(at) - value(at + outwards));
        loop.push_back(cv::Point2f(at) + cv::Point2f(0.5F, 0.5F) + share * cv::Point2f(outwards));
        const cv::Point ahead(-outwards.y, outwards.x);
        if (value(at + ahead + outwards) > level) {
            at += ahead + outwards;
            outwards = -ahead;
        } else if (value(at + ahead) > level) {
            at += ahead;
        } else {
            outwards = ahead;
        }
    } while (at != start || outwards != up);
    return loop;
}

/// `mask` must have a dark border.
std::vector<Loop> edge_loops(const cv::Mat1b& mask) {
    const float level = std::floor(static_cast<float>(cv::norm(mask, cv::NORM_INF)) / 2) + 0.5F;
    cv::Mat1b passed_tops = cv::Mat1b::zeros(mask.size());
    std::vector<Loop> loops;
    for (int y = 1; y < mask.rows; ++y) {
        for (int x = 1; x < mask.cols; ++x) {
            if (mask(y, x) > level && mask(y - 1, x) < level && passed_tops(y, x) == 0)
                loops.push_back(follow_edge(mask, level, {x, y}, passed_tops));
        }
    }
    return loops;
}

double distance_to_segment(cv::Point2f point, cv::Point2f from, cv::Point2f to) {
    const cv::Point2f side = to - from;
    const float along = std::clamp((point - from).dot(side) / std::max(side.dot(side), 1e-9F), 0.0F, 1.0F);
    return cv::norm(point - from - along * side);
}

/// The Douglas-Peucker method, for a loop whose last point repeats its first. It gives indices, the last among them,
/// which cv::approxPolyDP does not.
std::vector<std::size_t> key_points(const Loop& loop, float tolerance) {
    const std::size_t last = loop.size() - 1;
    std::vector<std::size_t> kept{0};
    std::vector<std::size_t> pending{last};
    while (!pending.empty()) {
        const std::size_t from = kept.back();
        const std::size_t to = pending.back();
        std::pair<double, std::size_t> farthest{0, from};
        for (std::size_t index = from + 1; index < to; ++index)
            farthest = std::max(farthest, {distance_to_segment(loop[index], loop[from], loop[to]), index});
        // Even a speck keeps three points, so that it has an inside.
        const bool is_needed = farthest.second != from && kept.size() + pending.size() < 4;
        if (farthest.first > tolerance || is_needed) {
            pending.push_back(farthest.second);
        } else {
            kept.push_back(to);
            pending.pop_back();
        }
    }
    return kept;
}

/// The line that best fits the points between two key points, in homogeneous coordinates.
cv::Vec3d fitted_side(const Loop& loop, std::size_t from, std::size_t to) {
    const std::size_t skipped = to - from > 3 ? 1 : 0;
    cv::Vec4f line;
    cv::fitLine(Loop(&loop[from + skipped], &loop[to - skipped] + 1), line, cv::DIST_L2, 0, 0.01, 0.01);
    return cv::Vec3d(line[2], line[3], 1).cross({line[0], line[1], 0});
}

/// Each point is put where its two fitted sides meet. So corners are sharp, and the sides do not all cut inside a bend.
Loop simplified(Loop loop, float tolerance) {
    const auto away = [first = loop.front()](cv::Point2f point) { return cv::norm(point - first); };
    std::ranges::rotate(loop, std::ranges::max_element(loop, {}, away));
    loop.push_back(loop.front());
    const std::vector<std::size_t> keys = key_points(loop, tolerance);
    Loop polygon;
    cv::Vec3d before = fitted_side(loop, keys[keys.size() - 2], keys.back());
    for (std::size_t index = 0; index + 1 < keys.size(); ++index) {
        const cv::Vec3d after = fitted_side(loop, keys[index], keys[index + 1]);
        const cv::Vec3d meeting = std::exchange(before, after).cross(after);
        const cv::Point2f key = loop[keys[index]];
        const cv::Point2f corner(cv::Point2d(meeting[0], meeting[1]) / meeting[2]);
        polygon.push_back(cv::norm(corner - key) <= tolerance ? corner : key);
    }
    return polygon;
}

}  // namespace

std::vector<Stroke> trace(const Patch& mask, Size canvas) {
    const cv::Rect padded(mask.box.tl() - cv::Point(1, 1), mask.box.br() + cv::Point(1, 1));
    std::vector<std::pair<double, Loop>> loops;
    for (Loop& loop : edge_loops(mask.within(padded))) {
        const double signed_area = cv::contourArea(loop, true);
        loops.emplace_back(signed_area, std::move(loop));
    }
    // A hole then comes after the island that it is in, and before the islands in it.
    std::ranges::stable_sort(loops, std::greater<>(), [](const auto& loop) { return std::abs(loop.first); });
    loops.resize(std::min(loops.size(), max_strokes));

    for (float tolerance = trace_tolerance_px;; tolerance *= 1.5F) {
        std::vector<Stroke> strokes;
        std::size_t points = 0;
        for (const auto& [signed_area, loop] : loops) {
            Shape polygon;
            for (const cv::Point2d point : simplified(loop, tolerance))
                polygon.points.emplace_back((padded.x + point.x) / canvas.width, (padded.y + point.y) / canvas.height);
            points += polygon.points.size();
            strokes.emplace_back(std::move(polygon), signed_area < 0);
        }
        if (points <= max_traced_points) return strokes;
    }
}

}  // namespace limn::prep
