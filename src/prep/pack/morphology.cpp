#include "prep/pack/morphology.hpp"

#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

namespace limn::prep {
namespace {

cv::Rect with_margin(cv::Rect box, double pixels, Size canvas) {
    const cv::Point margin(cvCeil(pixels) + 1, cvCeil(pixels) + 1);
    return cv::Rect(box.tl() - margin, box.br() + margin) & cv::Rect({}, to_cv(canvas));
}

/// The brightest value within a disc round each pixel. The disc is taken row by row, so the work grows with its radius.
/// That of cv::dilate with a disc grows with its area.
cv::Mat dilated_by_disc(const cv::Mat& mask, int radius) {
    // A small disc of whole pixels falls short on its diagonals, unless it is a little larger.
    const double reach = radius + (0.35 / std::sqrt(std::max(radius, 1)));
    cv::Mat result = mask.clone();
    cv::Mat widened = mask.clone();
    int width = 0;
    for (int rise = std::min(radius, mask.rows - 1); rise >= 0; --rise) {
        const int wanted = cvFloor(std::sqrt((reach * reach) - (rise * rise)));
        if (wanted > width) cv::dilate(widened, widened, cv::Mat::ones(1, (2 * (wanted - width)) + 1, CV_8U));
        width = wanted;
        const cv::Range upper(0, mask.rows - rise);
        const cv::Range lower(rise, mask.rows);
        for (const auto& [to, from] : {std::pair(upper, lower), std::pair(lower, upper)}) {
            cv::Mat rows = result.rowRange(to);
            cv::max(rows, widened.rowRange(from), rows);
        }
    }
    return result;
}

cv::Mat dilated(const cv::Mat& mask, double pixels) {
    const int whole = cvFloor(pixels);
    cv::Mat result = dilated_by_disc(mask, whole);
    if (const double part = pixels - whole; part > 0)
        cv::addWeighted(result, 1 - part, dilated_by_disc(mask, whole + 1), part, 0, result);
    return result;
}

}  // namespace

Patch grown(const Patch& mask, double pixels, Size canvas) {
    const cv::Rect box = with_margin(mask.box, pixels, canvas);
    return Patch::cropped(dilated(mask.within(box), pixels), box.tl());
}

Patch eroded(const Patch& mask, double pixels, Size canvas) {
    const cv::Rect box = with_margin(mask.box, 0, canvas);
    return Patch::cropped(~dilated(~mask.within(box), pixels), box.tl());
}

Patch feathered(const Patch& mask, double pixels, Size canvas) {
    // An edge under a Gaussian blur rises from 2% to 98% over four sigmas.
    const double sigma = pixels / 4;
    const cv::Rect box = with_margin(mask.box, 3 * sigma, canvas);
    cv::Mat soft;
    // OpenCV's kernel for bytes has 8 bits, which is too coarse for a wide blur.
    mask.within(box).convertTo(soft, CV_32F);
    cv::GaussianBlur(soft, soft, {}, sigma, sigma, cv::BORDER_REPLICATE);
    soft.convertTo(soft, CV_8U);
    return Patch::cropped(soft, box.tl());
}

Patch without_holes(const Patch& mask) {
    // This is a priority flood from the outside: a pixel gets the highest value on the lowest way to it.
    const cv::Rect box(mask.box.tl() - cv::Point(1, 1), mask.box.br() + cv::Point(1, 1));
    cv::Mat1b levels = mask.within(box);
    cv::Mat1b is_reached = cv::Mat1b::zeros(box.size());
    std::array<std::vector<cv::Point>, 256> waiting;
    waiting[0] = {cv::Point(0, 0)};
    for (std::vector<cv::Point>& queue : waiting) {
        while (!queue.empty()) {
            const cv::Point at = queue.back();
            queue.pop_back();
            for (const cv::Point step : {cv::Point(1, 0), cv::Point(-1, 0), cv::Point(0, 1), cv::Point(0, -1)}) {
                const cv::Point next = at + step;
                if (!next.inside(cv::Rect({}, box.size())) || std::exchange(is_reached(next), 1) != 0) continue;
                levels(next) = std::max(levels(next), levels(at));
                waiting[levels(next)].push_back(next);
            }
        }
    }
    return Patch::cropped(levels, box.tl());
}

}  // namespace limn::prep
