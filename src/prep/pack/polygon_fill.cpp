#include "prep/pack/polygon_fill.hpp"

#include <algorithm>
#include <cmath>

namespace limn::prep {
namespace {

/// Of an edge that crosses a row from `left` to `right`: the share of the column's pixel that lies to the right of it.
double share_right_of(double left, double right, int column) {
    if (right - left < 1e-6) return std::clamp(column + 1 - left, 0.0, 1.0);
    const auto integral = [](double width) { return width >= 1 ? width - 0.5 : std::pow(std::max(width, 0.0), 2) / 2; };
    return (integral(column + 1 - left) - integral(column + 1 - right)) / (right - left);
}

/// For each row, the columns at which the signed coverage rises from the pixel on the left, and by how much.
using Steps = std::vector<std::vector<std::pair<int, double>>>;

void add_edge(Steps& steps, cv::Size size, cv::Point2d from, cv::Point2d to) {
    if (from.y == to.y) return;
    const double sign = from.y < to.y ? 1 : -1;
    if (sign < 0) std::swap(from, to);
    const auto x_at = [&](double y) { return std::lerp(from.x, to.x, (y - from.y) / (to.y - from.y)); };
    for (int row = std::max(cvFloor(from.y), 0); row < std::min(cvCeil(to.y), size.height); ++row) {
        const double top = std::max<double>(row, from.y);
        const double bottom = std::min<double>(row + 1, to.y);
        const auto [left, right] = std::minmax({x_at(top), x_at(bottom)});
        const int last = std::clamp(cvFloor(right) + 1, 0, size.width - 1);
        double before = 0;
        for (int column = std::max(cvFloor(left), 0); column <= last; ++column) {
            const double covered = sign * (bottom - top) * share_right_of(left, right, column);
            steps[row].emplace_back(column, covered - std::exchange(before, covered));
        }
    }
}

}  // namespace

Patch fill_polygon(const std::vector<cv::Point2d>& points, Size canvas) {
    if (points.empty()) return {};
    const auto [left, right] = std::ranges::minmax(points, {}, &cv::Point2d::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &cv::Point2d::y);
    const cv::Rect box =
        cv::Rect(cv::Point(cvFloor(left.x), cvFloor(top.y)), cv::Point(cvCeil(right.x), cvCeil(bottom.y))) &
        cv::Rect({}, to_cv(canvas));
    if (box.empty()) return {};

    Steps steps(box.height);
    const cv::Point2d origin = box.tl();
    for (std::size_t index = 0; index < points.size(); ++index)
        add_edge(steps, box.size(), points[index] - origin, points[(index + 1) % points.size()] - origin);

    cv::Mat1b pixels = cv::Mat1b::zeros(box.size());
    for (int y = 0; y < box.height; ++y) {
        std::ranges::sort(steps[y]);
        steps[y].emplace_back(box.width, 0);
        double winding = 0;
        for (auto step = steps[y].begin(); step + 1 != steps[y].end(); ++step) {
            winding += step->second;
            const auto value = cv::saturate_cast<std::uint8_t>(255 * std::abs(std::remainder(winding, 2)));
            std::fill(pixels[y] + step->first, pixels[y] + (step + 1)->first, value);
        }
    }
    return Patch::cropped(pixels, box.tl());
}

}  // namespace limn::prep
