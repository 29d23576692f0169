#include "prep/photo/lit_area.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "platform/log.hpp"

// Each of several thresholds suggests a quadrilateral. Its sides are then moved onto the steps in brightness near
// them, which goes past dark windows at the edge and a corner that falls on nothing.
namespace limn::prep {
namespace {

constexpr int search_px = 1600;
constexpr int probes_on_a_side = 64;

struct Side {
    cv::Vec3f line;
    /// The shares of its length that have a step near, and on, the line.
    double edged = 0;
    double straight = 0;
    /// Whether some of those on the line are near each of its ends.
    bool is_spanned = false;
};

struct Candidate {
    Quad quad;
    double straight = 1;
    bool is_spanned = true;
};

cv::Vec3f line_through(cv::Point2f a, cv::Point2f b) {
    return cv::Vec3f(a.x, a.y, 1).cross({b.x, b.y, 1}) / cv::norm(a - b);
}

/// The steepest fall into the dark within `reach` of `at`, going `outward`.
std::optional<cv::Point2f> find_step(const cv::Mat1f& grey, cv::Point2f at, cv::Point2f outward, int reach) {
    constexpr int gap = 3;
    const auto level = [&](int offset) {
        const cv::Point2f point = at + (outward * offset) - cv::Point2f(0.5, 0.5);
        cv::Mat1f patch;
        cv::getRectSubPix(grey, {1, 1}, point, patch);
        return patch(0);
    };
    std::vector<float> levels;
    for (int offset = -reach - gap; offset <= reach + gap; ++offset) levels.push_back(level(offset));
    const auto fall = [&](int index) { return levels[index - 1] - levels[index + 1]; };
    int best = 0;
    float best_score = 0;
    for (int index = gap; index + gap < std::ssize(levels); ++index) {
        const float outside = levels[index + gap] + 8;
        const bool is_peak = fall(index) >= fall(index - 1) && fall(index) > fall(index + 1);
        if (!is_peak || levels[index - gap] + 8 < 1.2F * outside || fall(index) / outside <= best_score) continue;
        best = index;
        best_score = fall(index) / outside;
    }
    if (best == 0) return std::nullopt;
    const float nudge = 0.5F * (fall(best - 1) - fall(best + 1)) / (fall(best - 1) - (2 * fall(best)) + fall(best + 1));
    return at + (outward * (static_cast<float>(best - reach - gap) + nudge));
}

Side find_side(const cv::Mat1f& grey, cv::Point2f from, cv::Point2f to, int reach) {
    const cv::Point2f along = (to - from) / cv::norm(to - from);
    std::vector<cv::Point2f> steps;
    for (int probe = 0; probe < probes_on_a_side; ++probe) {
        const cv::Point2f at = from + ((to - from) * (probe + 1.0) / (probes_on_a_side + 1));
        if (const auto step = find_step(grey, at, {along.y, -along.x}, reach)) steps.push_back(*step);
    }
    std::vector<cv::Point2f> max;
    for (std::size_t first = 0; first < steps.size(); ++first) {
        for (std::size_t second = first + 4; second < steps.size(); second += 2) {
            const cv::Vec3f line = line_through(steps[first], steps[second]);
            std::vector<cv::Point2f> near = steps;
            std::erase_if(near, [&](cv::Point2f step) { return std::abs(line.dot({step.x, step.y, 1})) > 1.5; });
            if (near.size() > max.size()) max = near;
        }
    }
    if (max.size() < 2) return {};
    cv::Vec4f fitted;
    cv::fitLine(max, fitted, cv::DIST_HUBER, 0.5, 0.01, 0.01);
    return {
        .line = line_through({fitted[2], fitted[3]}, {fitted[2] + (100 * fitted[0]), fitted[3] + (100 * fitted[1])}),
        .edged = static_cast<double>(steps.size()) / probes_on_a_side,
        .straight = static_cast<double>(max.size()) / probes_on_a_side,
        .is_spanned = std::max(cv::norm(max.front() - from), cv::norm(max.back() - to)) < cv::norm(to - from) / 3};
}

std::optional<Candidate> snapped(const cv::Mat1f& grey, Quad quad) {
    Candidate candidate{quad};
    for (const int reach : {std::max(grey.cols, grey.rows) / 50, 8}) {
        if (!is_frame(candidate.quad)) return std::nullopt;
        std::array<Side, 4> sides;
        for (int side = 0; side < 4; ++side)
            sides[side] = find_side(grey, candidate.quad[side], candidate.quad[(side + 1) % 4], reach);
        if (std::ranges::min(sides, {}, &Side::edged).edged < 0.4) return std::nullopt;
        candidate.straight = std::ranges::min(sides, {}, &Side::straight).straight;
        candidate.is_spanned = std::ranges::all_of(sides, &Side::is_spanned);
        for (int side = 0; side < 4; ++side) {
            const cv::Vec3f corner = sides[(side + 3) % 4].line.cross(sides[side].line);
            candidate.quad[side] = {corner[0] / corner[2], corner[1] / corner[2]};
        }
    }
    return is_frame(candidate.quad) && candidate.straight >= 0.35 ? std::optional(candidate) : std::nullopt;
}

/// Round the largest bright patch, and round all the large ones.
std::vector<Quad> quads_round(const cv::Mat& bright) {
    cv::Mat patches;
    cv::morphologyEx(bright, patches, cv::MORPH_OPEN, cv::getStructuringElement(cv::MORPH_RECT, {5, 5}));
    cv::morphologyEx(patches, patches, cv::MORPH_CLOSE, cv::getStructuringElement(cv::MORPH_RECT, {15, 15}));
    std::vector<std::vector<cv::Point>> outlines;
    cv::findContours(patches, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    std::ranges::sort(outlines, std::greater<>(), [](const auto& outline) { return cv::contourArea(outline); });
    std::vector<Quad> quads;
    std::vector<cv::Point> points;
    for (const auto& outline : std::span(outlines).first(std::min(outlines.size(), std::size_t{6}))) {
        if (cv::contourArea(outline) < 0.005 * static_cast<double>(bright.total())) break;
        points.append_range(outline);
        std::vector<cv::Point2f> hull;
        cv::convexHull(std::vector<cv::Point2f>(points.begin(), points.end()), hull);
        if (hull.size() > 4) cv::approxPolyN(std::vector(hull), hull, 4);
        if (hull.size() != 4) continue;
        if (cv::contourArea(hull, true) < 0) std::ranges::reverse(hull);
        std::ranges::rotate(hull,
                            std::ranges::min_element(hull, {}, [](cv::Point2f corner) { return corner.x + corner.y; }));
        quads.push_back({hull[0], hull[1], hull[2], hull[3]});
    }
    return quads;
}

/// A window in a photo by day has four sides too, but much else is as bright.
bool outshines_the_rest(const cv::Mat& grey, const Quad& quad) {
    cv::Mat inside = cv::Mat::zeros(grey.size(), CV_8U);
    cv::fillConvexPoly(inside, std::vector<cv::Point>(quad.begin(), quad.end()), 255);
    const double share = static_cast<double>(cv::countNonZero(inside)) / static_cast<double>(grey.total());
    return share > 0.03 && percentile(grey, 0.75, inside) > (1.35 * percentile(grey, 0.75, ~inside)) + 8;
}

}  // namespace

bool is_frame(const Quad& quad) {
    for (int corner = 0; corner < 4; ++corner) {
        const cv::Point2f side = quad[(corner + 1) % 4] - quad[corner];
        const bool turns_right = side.cross(quad[(corner + 2) % 4] - quad[(corner + 1) % 4]) > 64;
        if (!turns_right || cv::norm(side) > 1e5) return false;
    }
    return true;
}

Result<Quad> find_lit_area(const cv::Mat& photo) {
    const cv::Mat grey = blurred(grey_of(shrunk(photo, search_px)), 1.2);
    cv::Mat1f levels;
    grey.convertTo(levels, CV_32F);
    const double dark = percentile(grey, 0.02) + 8;
    const double bright = percentile(grey, 0.98) + 8;
    const auto merit = [](const Candidate& candidate) {
        return cv::contourArea(candidate.quad) * candidate.straight * candidate.straight;
    };
    std::optional<Candidate> best;
    for (const double share : {0.2, 0.32, 0.44, 0.56, 0.68, 0.8}) {
        for (const Quad& quad : quads_round(grey > (dark * std::pow(bright / dark, share)) - 8)) {
            const auto candidate = snapped(levels, quad);
            if (candidate && (!best || merit(*candidate) > merit(*best)) && outshines_the_rest(grey, candidate->quad))
                best = candidate;
        }
    }
    if (!best)
        return fail(
            Code::no_lit_area,
            "has no lit area with four straight sides. Project `limn pattern white` in the dark, and take the photo "
            "from beside the projector with all of the light in view; or give the frame's --corners; or use "
            "`limn scan surface`");
    if (best->straight < 0.5 || !best->is_spanned)
        log::warning(
            "a side of the lit area is bent, or only partly seen, and may be a roof and not the light's edge. Check "
            "frame.png; if it is wrong, give --corners or use `limn scan surface`");
    for (cv::Point2f& corner : best->quad) corner = transformed(scaling(grey.size(), photo.size()), corner);
    return best->quad;
}

}  // namespace limn::prep
