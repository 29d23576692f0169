#include "prep/scan/parallax.hpp"

#include <algorithm>
#include <opencv2/calib3d.hpp>

#include "prep/scan/denoise.hpp"

namespace limn::prep {
namespace {

/// From a picture's centre, in lengths of its longer side.
cv::Point2d centred(cv::Point2f point, cv::Size size) {
    return (cv::Point2d(point) - (cv::Point2d(size) / 2)) / std::max(size.width, size.height);
}

/// How the camera's picture relates to the projector's, both centred.
struct TwoViews {
    /// 0 to 7 are the main plane's homography from the camera. 8 is the radial distortion of the camera's lens, which
    /// would otherwise bend a flat wall into a bowl. 9 and 10 are the epipole's direction and inverse distance.
    using Terms = cv::Vec<double, 11>;

    [[nodiscard]] cv::Matx33d homography() const {
        return {terms[0], terms[1], terms[2], terms[3], terms[4], terms[5], terms[6], terms[7], 1};
    }

    /// Where the projector would light what the camera sees at `seen`, if that were on the plane.
    [[nodiscard]] cv::Vec3d on_plane(cv::Point2d seen) const {
        seen *= 1 + (terms[8] * seen.dot(seen));
        return homography() * cv::Vec3d(seen.x, seen.y, 1);
    }

    [[nodiscard]] cv::Point2d direction() const { return {std::cos(terms[9]), std::sin(terms[9])}; }

    /// The disparity of a point, and how far it is off its epipolar line.
    [[nodiscard]] cv::Vec2d shift_of(cv::Point2d lit, cv::Point2d seen) const {
        const cv::Vec3d plane = on_plane(seen);
        const cv::Point2d expected(plane[0] / plane[2], plane[1] / plane[2]);
        const cv::Point2d line = direction() - (terms[10] * expected);
        // There is no parallax at the epipole, so noise near it must not be magnified.
        const double length = std::max(cv::norm(line), 0.2);
        const double usual_length = std::hypot(1, 0.3 * terms[10]);
        return {(expected - lit).dot(line) * usual_length / (length * length), (expected - lit).cross(line) / length};
    }

    Terms terms;
};

struct CentredTies {
    std::vector<cv::Point2d> lit;
    std::vector<cv::Point2d> seen;
};

/// The plane that most ties are on, and the way that the others are shifted.
std::optional<TwoViews> first_guess(const CentredTies& ties, double pixel) {
    const cv::Mat1d homography = cv::findHomography(ties.seen, ties.lit, cv::RANSAC, 2 * pixel);
    if (homography.empty()) return std::nullopt;
    TwoViews views;
    std::copy_n(homography.begin(), 8, views.terms.val);
    // Opposite shifts lie on one line, so their angles are doubled before they are summed.
    cv::Point2d sum;
    for (std::size_t index = 0; index < ties.lit.size(); ++index) {
        const cv::Vec2d shift = views.shift_of(ties.lit[index], ties.seen[index]);
        const double angle = 2 * std::atan2(-shift[1], shift[0]);
        sum += cv::Point2d(std::cos(angle), std::sin(angle)) * std::min(cv::norm(shift), 10 * pixel);
    }
    views.terms[9] = std::atan2(sum.y, sum.x) / 2;
    return views;
}

/// One Gauss-Newton step with robust weights. Every tie should be on its epipolar line, and those near the plane should
/// be on it. A miss of over `tolerance` counts less and less.
void refine(TwoViews& views, const CentredTies& ties, double tolerance) {
    constexpr int count = TwoViews::Terms::channels;
    constexpr double nudge = 1e-6;
    // The plane pulls weakly, so that it cannot bend the epipolar lines towards a curved surface.
    const cv::Vec2d pulls(0.02, 1);
    auto normal = cv::Matx<double, count, count>::eye() * (tolerance * tolerance);
    TwoViews::Terms gradient;
    for (std::size_t index = 0; index < ties.lit.size(); ++index) {
        const cv::Vec2d shift = views.shift_of(ties.lit[index], ties.seen[index]);
        std::array<TwoViews::Terms, 2> slopes;
        for (int term = 0; term < count; ++term) {
            TwoViews nudged = views;
            nudged.terms[term] += nudge;
            const cv::Vec2d slope = (nudged.shift_of(ties.lit[index], ties.seen[index]) - shift) / nudge;
            slopes[0][term] = slope[0];
            slopes[1][term] = slope[1];
        }
        for (const int part : {0, 1}) {
            const double weight = pulls[part] / std::pow(1 + std::pow(shift[part] / tolerance, 2), 2);
            normal += weight * slopes[part] * slopes[part].t();
            gradient += weight * shift[part] * slopes[part];
        }
    }
    views.terms -= normal.solve(gradient, cv::DECOMP_CHOLESKY);
}

std::optional<TwoViews> fit_two_views(const Scan& scan, double pixel) {
    CentredTies ties;
    for (std::size_t index = 0; index < scan.ties.size(); index += (scan.ties.size() / 3000) + 1) {
        ties.lit.push_back(centred(scan.ties[index].from, to_cv(scan.projector)));
        ties.seen.push_back(centred(scan.ties[index].to, scan.photo.size()));
    }
    std::optional<TwoViews> views = first_guess(ties, pixel);
    if (!views) return std::nullopt;
    for (const double tolerance : {8, 4, 2, 1}) {
        for (int step = 0; step < 8; ++step) refine(*views, ties, tolerance * pixel);
    }
    return cv::checkRange(views->terms) ? views : std::nullopt;
}

// Each of the next three is a vote from -1 to 1 on whether a greater disparity is nearer.

/// A thing whose disparity is more than its width has changed places with what is round it. That happens to a branch
/// before a wall, but not to a slit in a wall, since the projector and the camera cannot both see through it.
double occlusion_vote(const CodeMap& codes, const cv::Mat1f& disparities, cv::Point2d direction) {
    const cv::Vec2f across = codes.trend.get_minor<2, 2>(0, 0).inv() * cv::Vec2f(cv::Point2f(direction));
    double sum = 0;
    double count = 0;
    for (int y = 0; y < disparities.rows; y += 2) {
        for (int x = 0; x < disparities.cols; x += 2) {
            if (!codes.has({x, y})) continue;
            for (const float pixels : {4.0F, 8.0F, 16.0F, 32.0F, 64.0F}) {
                const float reach = pixels * codes.pixel_px;
                const cv::Point step = cv::Point2f(across * reach);
                const cv::Point before = cv::Point(x, y) - step;
                const cv::Point after = cv::Point(x, y) + step;
                if (!codes.joins(before, after)) continue;
                const float rise = disparities(y, x) - disparities(before);
                if (std::abs(rise) < 2 * reach) continue;
                sum += std::copysign(1, rise);
                ++count;
                break;
            }
        }
    }
    return sum / (count + (static_cast<double>(disparities.total()) / 4000));
}

/// A camera beside the projector is turned inwards to see the light, so the side of the frame that it stands on is
/// the nearer to it. Up and down this says nothing, since projectors shift their picture that way.
double toe_in_vote(const TwoViews& views, const Scan& scan) {
    const auto [left, right] = std::ranges::minmax(scan.ties, {}, [](const Tie& tie) { return tie.from.x; });
    // The last row of a plane's homography gives the ratio of a point's distances along the two lenses' axes.
    const cv::Matx33d to_camera = views.homography().inv();
    const double change = to_camera(2, 0) / to_camera(2, 2) * (right.from.x - left.from.x) / scan.projector.width;
    return views.direction().x * std::clamp(change / 0.05, -1.0, 1.0);
}

/// Things more often stand before a background, in the middle of the frame, than round a hole.
double background_vote(const TwoViews& views, const Scan& scan) {
    std::vector<double> disparities;
    std::vector<std::pair<double, double>> by_radius;
    for (const Tie& tie : scan.ties) {
        const cv::Point2d seen = centred(tie.to, scan.photo.size());
        disparities.push_back(views.shift_of(centred(tie.from, to_cv(scan.projector)), seen)[0]);
        by_radius.emplace_back(-cv::norm(seen), disparities.back());
    }
    std::ranges::sort(by_radius);
    const auto outer = std::span(by_radius).first(by_radius.size() / 4);
    std::ranges::sort(outer, {}, &std::pair<double, double>::second);
    const cv::Mat rises = cv::Mat(disparities) - outer[outer.size() / 2].second;
    return cv::sum(rises)[0] / std::max(cv::norm(rises, cv::NORM_L1), DBL_EPSILON);
}

}  // namespace

Result<Parallax> parallax_of(const Scan& scan, const CodeMap& codes) {
    const double side = std::max(scan.projector.width, scan.projector.height);
    const std::optional<TwoViews> views = fit_two_views(scan, std::max(codes.pixel_px, 1.0F) / side);
    if (!views) return inconsistent_scan();

    cv::Mat1f disparities(codes.offsets.size(), 0);
    disparities.forEach([&](float& disparity, const int* at) {
        const cv::Point pixel(at[1], at[0]);
        if (!codes.has(pixel)) return;
        const cv::Point2d seen = centred(cv::Point2f(pixel) + cv::Point2f(0.5, 0.5), disparities.size());
        disparity = side * views->shift_of(centred(codes.position(pixel), to_cv(scan.projector)), seen)[0];
    });
    disparities = denoised_disparities(disparities, codes, scan.contrast);

    const double occlusion = occlusion_vote(codes, disparities, views->direction());
    const double toe_in = toe_in_vote(*views, scan);
    const double background = background_vote(*views, scan);
    const double sign = (4 * occlusion) + (2 * toe_in) + background < 0 ? -1 : 1;
    // To the camera, a near thing is shifted away from the side that the camera is on.
    return Parallax{.disparities = disparities * sign, .camera_side = views->direction() * -sign};
}

}  // namespace limn::prep
