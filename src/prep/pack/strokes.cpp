#include "prep/pack/strokes.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace limn::prep {
namespace {

constexpr std::size_t max_strokes = 1024;
constexpr std::size_t max_points = 65536;
/// OpenCV draws at 1 / 2^this of a pixel.
constexpr int fraction_bits = 4;

cv::Point2d point_of(double u, double v, cv::Size size) {
    return {std::clamp(u, -1.0, 2.0) * size.width, std::clamp(v, -1.0, 2.0) * size.height};
}

std::vector<cv::Point> read_path(const json::Node& list, std::size_t min, Size canvas) {
    std::vector<cv::Point> path;
    for (const json::Node& point : list.items(max_points)) {
        const std::vector<double> uv = point.numbers(2);
        path.emplace_back((point_of(uv[0], uv[1], to_cv(canvas)) - cv::Point2d(0.5, 0.5)) * (1 << fraction_bits));
    }
    if (path.size() < min) list.expected(fmt::format("at least {} of [u, v]", min));
    return path;
}

void draw_brush(cv::Mat& mask, const json::Node& stroke) {
    std::vector<cv::Point> path = read_path(stroke["brush"], 1, size_of(mask));
    const int width = std::max(cvRound(2 * stroke["radius"].number_in(0, limits::side_px)), 1);
    if (path.empty()) return;
    path.push_back(path.back());
    cv::polylines(mask, path, false, 255, std::min(width, limits::side_px), cv::LINE_AA, fraction_bits);
}

cv::Mat wand(const cv::Mat& photo, const json::Node& stroke) {
    const std::vector<double> uv = stroke["wand"].numbers(2);
    const double tolerance = stroke["tolerance"].is_set() ? stroke["tolerance"].number_in(1, 100) : 20;
    cv::Mat calm;
    cv::medianBlur(shrunk(photo, 1280), calm, 5);
    cv::cvtColor(calm, calm, cv::COLOR_RGB2Lab);
    const cv::Point2d at = point_of(uv[0], uv[1], calm.size());
    const cv::Point seed(std::clamp(cvFloor(at.x), 0, calm.cols - 1), std::clamp(cvFloor(at.y), 0, calm.rows - 1));

    // Shade changes more across one thing than its colour does.
    const cv::Scalar range(1.5 * tolerance, 0.5 * tolerance, 0.5 * tolerance);
    cv::Mat filled = cv::Mat::zeros(calm.rows + 2, calm.cols + 2, CV_8U);
    cv::floodFill(calm, filled, seed, {}, nullptr, range, range,
                  4 | cv::FLOODFILL_FIXED_RANGE | cv::FLOODFILL_MASK_ONLY | (255 << 8));
    cv::Mat chosen = filled(cv::Rect({1, 1}, calm.size())).clone();
    cv::morphologyEx(chosen, chosen, cv::MORPH_CLOSE, cv::getStructuringElement(cv::MORPH_ELLIPSE, {5, 5}));
    return crisply_scaled(chosen, size_of(photo), 0.6);
}

void grab_cut(cv::Mat& mask, const cv::Mat& photo, const json::Node& corners) {
    const std::vector<double> uv = corners.numbers(4);
    const cv::Rect canvas({}, photo.size());
    const cv::Rect box =
        cv::Rect(cv::Point(point_of(uv[0], uv[1], photo.size())), cv::Point(point_of(uv[2], uv[3], photo.size()))) &
        canvas;
    const cv::Point margin(std::max(box.width / 4, 8), std::max(box.height / 4, 8));
    const cv::Rect around = cv::Rect(box.tl() - margin, box.br() + margin) & canvas;
    if (box.width < 4 || box.height < 4 || box.area() > 0.95 * around.area()) {
        corners.error("draw the box round one thing, with some of its surroundings outside");
        return;
    }
    const cv::Mat part = shrunk(photo(around), 360);
    const cv::Matx33d zoom = scaling(around.size(), part.size());
    const cv::Rect inner(cv::Point(transformed(zoom, box.tl() - around.tl())),
                         cv::Point(transformed(zoom, box.br() - around.tl())));
    // The seed is fixed, so that a stroke selects the same pixels each time.
    cv::setRNGSeed(1);
    cv::Mat classes;
    cv::Mat background;
    cv::Mat foreground;
    cv::grabCut(part, classes, inner, background, foreground, 4, cv::GC_INIT_WITH_RECT);
    crisply_scaled(classes == cv::GC_PR_FGD, {around.width, around.height}, 0.6).copyTo(mask(around));
}

}  // namespace

void apply_strokes(cv::Mat& mask, const json::Node& strokes, const Draft& pack, const PackFolder& folder) {
    constexpr Names<5> tools{"wand", "grabcut", "polygon", "brush", "region"};
    if (strokes.raw().empty()) strokes.expected("a list of strokes");
    cv::Mat photo;
    for (const json::Node& stroke : strokes.items(max_strokes)) {
        const bool needs_photo = stroke["wand"].is_set() || stroke["grabcut"].is_set();
        if (needs_photo && photo.empty()) photo = folder.photo();
        cv::Mat chosen = cv::Mat::zeros(mask.size(), CV_8U);
        if (std::ranges::count_if(tools, [&](std::string_view tool) { return stroke[tool].is_set(); }) != 1) {
            stroke.expected("exactly one of wand, grabcut, polygon, brush and region");
        } else if (needs_photo && photo.empty()) {
            stroke.error("needs a photo, and the pack has none; import one");
        } else if (stroke["wand"].is_set()) {
            chosen = wand(photo, stroke);
        } else if (stroke["grabcut"].is_set()) {
            grab_cut(chosen, photo, stroke["grabcut"]);
        } else if (stroke["brush"].is_set()) {
            draw_brush(chosen, stroke);
        } else if (stroke["region"].is_set()) {
            if (const auto index = stroke["region"].choice<std::size_t>("layer id", pack.ids()))
                chosen = pack.regions[*index].mask(pack.size);
        } else if (const auto path = read_path(stroke["polygon"], 3, pack.size); path.size() >= 3) {
            cv::fillPoly(chosen, std::vector<std::vector<cv::Point>>{path}, 255, cv::LINE_AA, fraction_bits);
        }
        mask = stroke["subtract"].boolean(false) ? cv::min(mask, cv::Mat(~chosen)) : cv::max(mask, chosen);
    }
}

}  // namespace limn::prep
