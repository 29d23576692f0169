#include "prep/pack/colour_selection.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace limn::prep {
namespace {

cv::Rect with_surroundings(cv::Rect box, Size canvas) {
    const cv::Point margin(std::max(box.width / 4, 8), std::max(box.height / 4, 8));
    return cv::Rect(box.tl() - margin, box.br() + margin) & cv::Rect({}, to_cv(canvas));
}

}  // namespace

Patch select_by_wand(const cv::Mat& photo, cv::Point2d uv, double tolerance) {
    cv::Mat calm;
    cv::medianBlur(shrunk(photo, 1280), calm, 5);
    cv::cvtColor(calm, calm, cv::COLOR_RGB2Lab);
    const cv::Point seed(std::clamp(cvFloor(uv.x * calm.cols), 0, calm.cols - 1),
                         std::clamp(cvFloor(uv.y * calm.rows), 0, calm.rows - 1));

    // Shade changes more across one thing than its colour does.
    const cv::Scalar range(1.5 * tolerance, 0.5 * tolerance, 0.5 * tolerance);
    cv::Mat filled = cv::Mat::zeros(calm.rows + 2, calm.cols + 2, CV_8U);
    cv::floodFill(calm, filled, seed, {}, nullptr, range, range,
                  4 | cv::FLOODFILL_FIXED_RANGE | cv::FLOODFILL_MASK_ONLY | (255 << 8));
    cv::Mat chosen = filled(cv::Rect({1, 1}, calm.size())).clone();
    cv::morphologyEx(chosen, chosen, cv::MORPH_CLOSE, cv::getStructuringElement(cv::MORPH_ELLIPSE, {5, 5}));
    return Patch::cropped(crisply_scaled(chosen, size_of(photo), 0.6));
}

bool can_grab_cut(cv::Rect box, Size canvas) {
    return box.width >= 4 && box.height >= 4 && box.area() <= 0.95 * with_surroundings(box, canvas).area();
}

Patch select_by_grab_cut(const cv::Mat& photo, cv::Rect box) {
    const cv::Rect around = with_surroundings(box, size_of(photo));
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
    return Patch::cropped(crisply_scaled(classes == cv::GC_PR_FGD, {around.width, around.height}, 0.6), around.tl());
}

}  // namespace limn::prep
