#include "surface/edge_maps.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

#include "base/hash.hpp"
#include "surface/float_image.hpp"

namespace limn::surface {
namespace {

/// The share of the way from `from` to `to` at which the segment is nearest to `point`.
float nearest_share(glm::vec2 from, glm::vec2 to, glm::vec2 point) {
    const glm::vec2 run = to - from;
    return std::clamp(glm::dot(point - from, run) / std::max(glm::dot(run, run), 1e-6F), 0.0F, 1.0F);
}

/// One point of a line. The points of all lines are in one list.
struct LinePoint {
    glm::vec2 position;
    float along = 0;
    std::uint32_t line = 0;
};

/// For each pixel, the nearest point in its own column.
struct ColumnNearest {
    std::int32_t point = -1;
    std::int32_t rows_away = std::numeric_limits<std::int32_t>::max() / 2;
};

std::vector<ColumnNearest> nearest_in_columns(const std::vector<LinePoint>& points, Size size) {
    std::vector<ColumnNearest> nearest(size.area());
    const std::size_t width = size.width;
    for (std::int32_t index = 0; const LinePoint& point : points) {
        const glm::ivec2 pixel =
            glm::clamp(glm::ivec2(point.position + 0.5F), glm::ivec2(0), glm::ivec2(size.width, size.height) - 1);
        nearest[(pixel.y * width) + pixel.x] = {index++, 0};
    }
    const auto follow = [](ColumnNearest& here, const ColumnNearest& neighbour) {
        if (neighbour.rows_away + 1 < here.rows_away) here = {neighbour.point, neighbour.rows_away + 1};
    };
    for (std::size_t at = width; at < nearest.size(); ++at) follow(nearest[at], nearest[at - width]);
    for (std::size_t at = nearest.size() - width; at-- > 0;) follow(nearest[at], nearest[at + width]);
    return nearest;
}

/// A run of one row's pixels, whose nearest points all come from one column.
struct ColumnRun {
    int column = 0;
    double first_x = 0;
};

/// The lower envelope of the columns' parabolas, as in Felzenszwalb and Huttenlocher's distance transform.
void find_runs(std::span<const ColumnNearest> row, std::vector<ColumnRun>& runs) {
    const auto height = [&](int column) {
        const double rows = row[column].rows_away;
        return (rows * rows) + (static_cast<double>(column) * column);
    };
    runs.clear();
    for (int column = 0; column < std::ssize(row); ++column) {
        if (row[column].point < 0) continue;
        double first_x = std::numeric_limits<double>::lowest();
        while (!runs.empty()) {
            first_x = (height(column) - height(runs.back().column)) / (2.0 * (column - runs.back().column));
            if (first_x > runs.back().first_x) break;
            runs.pop_back();
        }
        runs.push_back({column, first_x});
    }
}

/// The distance to the two segments that meet at a point, and how far along the line that is.
NearestLine measure_from(const std::vector<LinePoint>& points, std::size_t index, glm::vec2 pixel) {
    const LinePoint& point = points[index];
    float least = std::numeric_limits<float>::max();
    float along = point.along;
    for (const std::size_t other : {std::max<std::size_t>(index, 1) - 1, std::min(index + 1, points.size() - 1)}) {
        const LinePoint& next = points[other].line == point.line ? points[other] : point;
        const float share = nearest_share(point.position, next.position, pixel);
        const glm::vec2 offset = glm::mix(point.position, next.position, share) - pixel;
        if (glm::dot(offset, offset) >= least) continue;
        least = glm::dot(offset, offset);
        along = point.along + (share * (next.along - point.along));
    }
    return {.distance = std::sqrt(least), .along = along};
}

}  // namespace

Image edge_map(const EdgeLines& edges) {
    constexpr float half_width_px = 1.5F;
    Image map = Image::blank(edges.size, 1);
    for (const EdgeLines::Line& line : edges.lines) {
        for (std::size_t index = 1; index < line.points.size(); ++index) {
            const glm::vec2 from = line.points[index - 1];
            const glm::vec2 to = line.points[index];
            const glm::ivec2 min(glm::ceil(glm::min(from, to) - half_width_px));
            const glm::ivec2 end(glm::max(from, to) + half_width_px + 1.0F);
            const Rect box = Rect{min.x, min.y, end.x, end.y}.clipped(Rect::covering(edges.size));
            for (int y = box.y0; y < box.y1; ++y) {
                for (int x = box.x0; x < box.x1; ++x) {
                    const glm::vec2 pixel(x, y);
                    const float distance = glm::distance(glm::mix(from, to, nearest_share(from, to, pixel)), pixel);
                    const float level = line.strength * std::clamp(half_width_px - distance, 0.0F, 1.0F);
                    *map.at(x, y) = std::max(*map.at(x, y), static_cast<std::uint8_t>(std::lrint(255 * level)));
                }
            }
        }
    }
    return map;
}

void find_nearest_lines(const EdgeLines& edges, Size canvas,
                        const std::function<void(int y, std::span<const NearestLine> row)>& take_row) {
    const float to_canvas = static_cast<float>(canvas.width) / static_cast<float>(edges.size.width);
    std::vector<LinePoint> points;
    std::vector<NearestLine> whole_lines;
    for (const EdgeLines::Line& line : edges.lines) {
        const auto number = static_cast<std::uint32_t>(whole_lines.size());
        float length = 0;
        for (glm::vec2 before = line.points.front(); const glm::vec2 position : line.points)
            points.push_back({position, length += glm::distance(std::exchange(before, position), position), number});
        for (LinePoint& point : std::span(points).last(line.points.size())) point.along /= std::max(length, 1e-3F);
        // A half float holds each of these seeds exactly.
        whole_lines.push_back(
            {.length = length * to_canvas, .seed = static_cast<float>(splitmix64(number) % 2048) / 2048});
    }

    const std::vector<ColumnNearest> columns = nearest_in_columns(points, edges.size);
    const std::size_t width = edges.size.width;
    for_each_band(edges.size, [&](int first, int end) {
        std::vector<ColumnRun> runs;
        std::vector<NearestLine> row(width);
        for (int y = first; y < end; ++y) {
            const std::span in_columns(&columns[y * width], width);
            find_runs(in_columns, runs);
            auto run = runs.begin();
            for (int x = 0; x < edges.size.width; ++x) {
                while (run + 1 != runs.end() && (run + 1)->first_x < x) ++run;
                const std::size_t index = in_columns[run->column].point;
                const NearestLine measured = measure_from(points, index, glm::vec2(x, y));
                row[x] = whole_lines[points[index].line];
                row[x].distance = measured.distance * to_canvas;
                row[x].along = measured.along;
            }
            take_row(y, row);
        }
    });
}

}  // namespace limn::surface
