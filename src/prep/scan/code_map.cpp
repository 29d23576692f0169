#include "prep/scan/code_map.hpp"

#include <opencv2/calib3d.hpp>

namespace limn::prep {
namespace {

/// The pixels that are joined to `seed`, which are marked in `is_visited`.
std::vector<cv::Point> patch_at(const CodeMap& map, cv::Point seed, cv::Mat1b& is_visited) {
    std::vector<cv::Point> patch{seed};
    is_visited(seed) = 1;
    for (std::size_t next = 0; next < patch.size(); ++next) {
        const cv::Point pixel = patch[next];
        for (const cv::Point step : {cv::Point(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
            if (!map.joins(pixel, pixel + step) || is_visited(pixel + step) != 0) continue;
            is_visited(pixel + step) = 1;
            patch.push_back(pixel + step);
        }
    }
    return patch;
}

/// The projector's area in the square of four pixels at `corner`. It is negative in a mirror image, and 0 if the four
/// are not joined.
double area_at(const CodeMap& map, cv::Point corner) {
    const cv::Point right = corner + cv::Point(1, 0);
    const cv::Point below = corner + cv::Point(0, 1);
    const cv::Point opposite = corner + cv::Point(1, 1);
    if (!map.joins(corner, right) || !map.joins(corner, below) || !map.joins(corner, opposite)) return 0;
    const double area =
        (map.position(opposite) - map.position(corner)).cross(map.position(below) - map.position(right));
    return cv::determinant(map.trend.get_minor<2, 2>(0, 0)) < 0 ? -area / 2 : area / 2;
}

/// A misread code agrees with few of its neighbours. A pixel on an edge may mix the codes of both sides, but a line of
/// those has no area. A reflection is a mirror image.
void drop_false_patches(CodeMap& map) {
    const double min_area = 3.0 * map.pixel_px * map.pixel_px;
    cv::Mat1b is_visited(map.offsets.size(), 0);
    for (int y = 0; y < is_visited.rows; ++y) {
        for (int x = 0; x < is_visited.cols; ++x) {
            if (is_visited(y, x) != 0 || !map.has({x, y})) continue;
            const std::vector<cv::Point> patch = patch_at(map, {x, y}, is_visited);
            double area = 0;
            for (const cv::Point pixel : patch) area += area_at(map, pixel);
            if (area >= min_area) continue;
            for (const cv::Point pixel : patch) map.offsets(pixel) = cv::Vec2f::all(NAN);
        }
    }
}

/// A pixel with no code, between two on one surface, is on that surface too.
void close_pinholes(CodeMap& map) {
    cv::Mat2f closed = map.offsets.clone();
    closed.forEach([&](cv::Vec2f& offset, const int* at) {
        const cv::Point pixel(at[1], at[0]);
        for (const cv::Point step : {cv::Point(1, 0), {0, 1}, {1, 1}, {1, -1}}) {
            if (std::isnan(offset[0]) && map.joins(pixel - step, pixel + step))
                offset = (map.offsets(pixel - step) + map.offsets(pixel + step)) / 2;
        }
    });
    map.offsets = closed;
}

/// Averages each pixel with those `stride` away on the same surface. They count only in opposite pairs, so that a slope
/// stays as it is right up to its edge.
void smooth_codes(CodeMap& map, int stride) {
    cv::Mat2f smoothed = map.offsets.clone();
    smoothed.forEach([&](cv::Vec2f& offset, const int* at) {
        const cv::Point pixel(at[1], at[0]);
        float count = 1;
        for (const cv::Point way : {cv::Point(1, 0), {0, 1}, {1, 1}, {1, -1}}) {
            const cv::Point step = way * stride;
            if (!map.joins(pixel, pixel + step) || !map.joins(pixel, pixel - step)) continue;
            offset += map.offsets(pixel + step) + map.offsets(pixel - step);
            count += 2;
        }
        offset /= count;
    });
    map.offsets = smoothed;
}

int count_codes(const CodeMap& map) {
    cv::Mat1b is_finite;
    cv::inRange(map.offsets, cv::Scalar::all(-FLT_MAX), cv::Scalar::all(FLT_MAX), is_finite);
    return cv::countNonZero(is_finite);
}

}  // namespace

Result<CodeMap> CodeMap::of(const Scan& scan) {
    std::vector<cv::Point2f> in_camera;
    std::vector<cv::Point2f> in_projector;
    for (const Tie& tie : scan.ties) {
        in_camera.push_back(tie.to);
        in_projector.push_back(tie.from);
    }
    const cv::Mat trend =
        cv::estimateAffine2D(in_camera, in_projector, cv::noArray(), cv::RANSAC, 0.05 * scan.projector.width);
    if (trend.empty()) return inconsistent_scan();

    CodeMap map{.trend = trend, .offsets = scan.codes.clone()};
    map.pixel_px = static_cast<float>(std::sqrt(std::abs(cv::determinant(trend.colRange(0, 2)))));
    // A surface may slant away from the camera, and its codes rise in steps of the finest stripe that was read.
    map.max_jump_px = (1.5F * map.pixel_px) + static_cast<float>(scan.code_step_px);
    map.offsets.forEach([&](cv::Vec2f& offset, const int* at) {
        offset -= map.trend * cv::Vec3f(at[1] + 0.5F, at[0] + 0.5F, 1);
        if (scan.lit.at<std::uint8_t>(at) == 0) offset = cv::Vec2f::all(NAN);
    });
    drop_false_patches(map);
    if (count_codes(map) < 0.7 * cv::countNonZero(scan.lit)) return inconsistent_scan();
    close_pinholes(map);

    // Several pixels in a row have the same code where the stripes are wider than they are.
    const float run = static_cast<float>(scan.code_step_px) / map.pixel_px;
    for (int stride = 1; stride == 1 || static_cast<float>(2 * stride) <= run; stride *= 2) smooth_codes(map, stride);
    return map;
}

}  // namespace limn::prep
