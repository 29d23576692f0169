#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <span>

#include "prep/things/contour.hpp"

// Each point may move along its normal. The moves that gather the most edge, while staying small and alike between
// neighbours, are found by dynamic programming.
namespace limn::prep {
namespace {

/// The moves that are tried on each side of the outline.
constexpr int moves_each_way = 10;
constexpr int move_count = (2 * moves_each_way) + 1;

Contour resampled(const Contour& outline, double spacing) {
    const double length = cv::arcLength(outline, true);
    const double step = length / std::max(cvRound(length / spacing), 8);
    Contour even;
    double ahead = step / 2;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const cv::Point2f side = outline[(index + 1) % outline.size()] - outline[index];
        const double side_length = cv::norm(side);
        while (ahead < side_length) {
            even.push_back(outline[index] + (side * (ahead / side_length)));
            ahead += step;
        }
        ahead -= side_length;
    }
    return even;
}

/// The same rows, with some from each end repeated at the other, since an outline is closed.
cv::Mat wrapped(const cv::Mat& rows, int margin) {
    cv::Mat longer;
    cv::copyMakeBorder(rows, longer, margin, margin, 0, 0, cv::BORDER_WRAP | cv::BORDER_ISOLATED);
    return longer;
}

cv::Mat smoothed_along(const cv::Mat& rows, double sigma) {
    const int margin = cvCeil(3 * sigma);
    cv::Mat smooth;
    cv::GaussianBlur(wrapped(rows, margin), smooth, {1, (2 * margin) + 1}, 0, sigma);
    return smooth.rowRange(margin, margin + rows.rows).clone();
}

cv::Vec3f colour_at(const cv::Mat3b& photo, cv::Point2f point) {
    const float x = std::clamp(point.x - 0.5F, 0.0F, static_cast<float>(photo.cols) - 1.001F);
    const float y = std::clamp(point.y - 0.5F, 0.0F, static_cast<float>(photo.rows) - 1.001F);
    const int left = cvFloor(x);
    const int top = cvFloor(y);
    const auto along_row = [&](int row) {
        const float share = x - static_cast<float>(left);
        return (cv::Vec3f(photo(row, left)) * (1 - share)) + (cv::Vec3f(photo(row, left + 1)) * share);
    };
    const float share = y - static_cast<float>(top);
    return (along_row(top) * (1 - share)) + (along_row(top + 1) * share);
}

/// The cost of each move of each point, from `colours`, which has two more columns on each side.
cv::Mat1f move_costs(const cv::Mat3f& colours) {
    // A change of colour that is well under this is grain, and attracts nothing.
    constexpr float faint_edge = 12;
    constexpr float cost_of_longest_move = 0.6F;
    cv::Mat1f costs(colours.rows, move_count);
    for (int point = 0; point < costs.rows; ++point) {
        const std::span row(costs[point], move_count);
        for (int move = 0; move < move_count; ++move) {
            const cv::Vec3f* near = &colours(point, move);
            row[move] = static_cast<float>(cv::norm(near[4] + near[3] - near[1] - near[0]) / 2);
        }
        const float strongest = std::ranges::max(row);
        for (int move = 0; move < move_count; ++move) {
            const float reach = static_cast<float>(move - moves_each_way) / moves_each_way;
            row[move] = (cost_of_longest_move * reach * reach) - (row[move] / (strongest + faint_edge));
        }
    }
    return costs;
}

/// The column of each row on the cheapest path down the rows.
cv::Mat1f cheapest_path(cv::Mat1f costs) {
    constexpr int max_jump = 3;
    constexpr float cost_of_jump = 0.06F;
    cv::Mat1i came_from(costs.size());
    for (int point = 1; point < costs.rows; ++point) {
        for (int move = 0; move < move_count; ++move) {
            float cheapest = INFINITY;
            for (int from = std::max(move - max_jump, 0); from <= std::min(move + max_jump, move_count - 1); ++from) {
                const float cost =
                    costs(point - 1, from) + (cost_of_jump * static_cast<float>((from - move) * (from - move)));
                if (cost < cheapest) came_from(point, move) = from;
                cheapest = std::min(cheapest, cost);
            }
            costs(point, move) += cheapest;
        }
    }
    cv::Point end;
    cv::minMaxLoc(costs.row(costs.rows - 1), nullptr, nullptr, &end);
    cv::Mat1f path(costs.rows, 1);
    for (int point = costs.rows - 1, move = end.x; point >= 0; --point) {
        path(point) = static_cast<float>(move);
        if (point > 0) move = came_from(point, move);
    }
    return path;
}

}  // namespace

Contour snap_to_edges(const Contour& outline, const cv::Mat3b& photo, float cell_px) {
    Contour points = resampled(outline, std::max(cell_px / 4, 0.5F));
    const int count = static_cast<int>(points.size());
    if (count < 3) return outline;
    // The two sides of a twig must not cross.
    const auto thickness = static_cast<float>(2 * cv::contourArea(points) / cv::arcLength(points, true));
    const float step_px = std::min(1.25F * cell_px, 0.45F * thickness) / moves_each_way;

    const Contour smoothed = smoothed_along(cv::Mat(points), 2);
    std::vector<cv::Point2f> steps(count);
    cv::Mat3f colours(count, move_count + 4);
    for (int point = 0; point < count; ++point) {
        const cv::Point2f along = smoothed[(point + 1) % count] - smoothed[(point + count - 1) % count];
        steps[point] = cv::Point2f(along.y, -along.x) * (step_px / std::max(cv::norm(along), 1e-6));
        for (int column = 0; column < colours.cols; ++column)
            colours(point, column) = colour_at(photo, points[point] + (steps[point] * (column - moves_each_way - 2)));
    }
    // The path runs on past both ends, so that it closes.
    const int margin = 16;
    const cv::Mat1f path = cheapest_path(wrapped(move_costs(smoothed_along(colours, 1)), margin));
    const cv::Mat1f moves = smoothed_along(path.rowRange(margin, margin + count), 1);
    for (int point = 0; point < count; ++point) points[point] += steps[point] * (moves(point) - moves_each_way);
    return smoothed_along(cv::Mat(points), 0.8);
}

}  // namespace limn::prep
