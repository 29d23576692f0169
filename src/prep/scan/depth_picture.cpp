#include "prep/scan/depth_picture.hpp"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "prep/pictures.hpp"

namespace limn::prep {
namespace {

/// A span under this many of the camera's pixels is noise, and it takes this many to reach from black to white.
constexpr double min_span = 1.5;
constexpr double full_span = 16;

/// The first known value in one direction.
struct Found {
    float value = INFINITY;
    float distance = INFINITY;
};

std::vector<Found> first_known(const cv::Mat1f& values, const cv::Mat1b& is_hole, cv::Point step) {
    std::vector<Found> found(values.total());
    const int count = static_cast<int>(values.total());
    const int stride = (step.y * values.cols) + step.x;
    for (int turn = 0; turn < count; ++turn) {
        const int at = stride < 0 ? turn : count - 1 - turn;
        if (is_hole(at) == 0) {
            found[at] = {values(at), 0};
        } else if (cv::Rect({}, values.size()).contains(cv::Point(at % values.cols, at / values.cols) + step)) {
            found[at] = {found[at + stride].value, found[at + stride].distance + static_cast<float>(cv::norm(step))};
        }
    }
    return found;
}

/// The mean of what is found in eight directions, less whatever is too near to be one surface with the farthest.
float background_of(const std::array<Found, 8>& round, float max_slope) {
    const Found farthest = std::ranges::min(round, {}, &Found::value);
    float sum = 0;
    float weights = 0;
    for (const Found& found : round) {
        if (std::isinf(found.value)) continue;
        if (found.value - farthest.value > max_slope * (found.distance + farthest.distance)) continue;
        sum += found.value / found.distance;
        weights += 1 / found.distance;
    }
    return weights > 0 ? sum / weights : 0;
}

/// The wide holes that reach the frame's edge, such as the sky.
cv::Mat1b open_space(const cv::Mat1b& is_hole) {
    const int width = (std::max(is_hole.cols, is_hole.rows) / 25) | 1;
    cv::Mat1b wide;
    cv::morphologyEx(is_hole, wide, cv::MORPH_OPEN, cv::getStructuringElement(cv::MORPH_RECT, {width, width}), {-1, -1},
                     1, cv::BORDER_CONSTANT, 0);
    cv::copyMakeBorder(wide, wide, 1, 1, 1, 1, cv::BORDER_CONSTANT, 255);
    cv::floodFill(wide, {}, 1);
    return wide({1, 1, is_hole.cols, is_hole.rows}) == 1;
}

/// A smooth picture that is right for the unseen pixels only. It is worked out small, since it has no detail.
cv::Mat1f fill_for(const cv::Mat1f& disparities, const cv::Mat1b& unseen, double farthest) {
    cv::Mat1f holes;
    unseen.convertTo(holes, CV_32F);
    cv::Mat1f small = shrunk(disparities, 640).clone();
    const cv::Mat1b is_hole = scaled_to(holes, small.size()) > 0;
    const cv::Mat1b is_open = open_space(is_hole);
    small.setTo(farthest, is_open);
    const cv::Mat1b is_unknown = is_hole & ~is_open;
    const std::array<cv::Point, 8> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    std::array<std::vector<Found>, steps.size()> found;
    std::ranges::transform(steps, found.begin(), [&](cv::Point step) { return first_known(small, is_unknown, step); });

    const float max_slope = 0.05F * static_cast<float>(disparities.cols) / static_cast<float>(small.cols);
    // The second channel is a weight, so that the blur takes in nothing from outside the holes.
    cv::Mat2f fill(small.size(), cv::Vec2f());
    for (int at = 0; std::cmp_less(at, small.total()); ++at) {
        if (is_hole(at) == 0) continue;
        std::array<Found, steps.size()> round;
        std::ranges::transform(found, round.begin(), [&](const std::vector<Found>& way) { return way[at]; });
        fill(at) = {is_open(at) != 0 ? small(at) : background_of(round, max_slope), 1};
    }
    std::array<cv::Mat1f, 2> parts;
    cv::split(scaled_to(blurred(fill, 2), disparities.size()), parts.data());
    return parts[0] / cv::max(parts[1], FLT_EPSILON);
}

}  // namespace

DepthPicture depth_picture_of(const cv::Mat1f& disparities, const cv::Mat1b& unseen, double pixel_px) {
    std::vector<float> seen;
    for (int at = 0; std::cmp_less(at, disparities.total()); ++at) {
        if (unseen(at) == 0) seen.push_back(disparities(at));
    }
    const auto at_share = [&](double share) {
        const auto nth = seen.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(seen.size()));
        std::ranges::nth_element(seen, nth);
        return static_cast<double>(*nth);
    };
    const double farthest = at_share(0.002);
    const double nearest = at_share(0.998);
    const double unit = std::max(pixel_px, 1.0);
    if (nearest - farthest < min_span * unit) return {.picture = cv::Mat1w(disparities.size(), 32768)};

    cv::Mat1f filled = disparities.clone();
    fill_for(disparities, unseen, farthest).copyTo(filled, unseen);
    DepthPicture depth{.span_px = nearest - farthest};
    // The margin keeps the tip of the nearest thing from being cut flat.
    const double gain = 65535 / std::max(1.1 * depth.span_px, full_span * unit);
    filled.convertTo(depth.picture, CV_16U, gain, 32768 - (gain * (nearest + farthest) / 2));
    return depth;
}

}  // namespace limn::prep
