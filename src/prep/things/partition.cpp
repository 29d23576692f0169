#include "prep/things/partition.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace limn::prep {
namespace {

/// The connected parts of a mask of 0 and 255 that have at least this many pixels.
cv::Mat1b large_parts(const cv::Mat& mask, double min_pixels) {
    cv::Mat1i labels;
    cv::Mat1i stats;
    cv::Mat centroids;
    cv::connectedComponentsWithStats(mask, labels, stats, centroids, 4);
    cv::Mat1b large(mask.size());
    std::ranges::transform(labels.begin(), labels.end(), large.begin(), [&](int label) {
        return label > 0 && stats(label, cv::CC_STAT_AREA) >= min_pixels ? 255 : 0;
    });
    return large;
}

}  // namespace

cv::Mat Partition::square(double cells) const {
    const int side = std::max(cvRound(cells * cell_px_) | 1, 3);
    return cv::Mat::ones(side, side, CV_8U);
}

cv::Mat Partition::without_scraps(const cv::Mat& mask, double min_width, int min_cells) const {
    cv::Mat solid;
    cv::morphologyEx(mask > 127, solid, cv::MORPH_OPEN, square(min_width), {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
    // Grown again, it takes in the sharp corners and the soft edge that the opening cut off.
    cv::dilate(large_parts(solid, static_cast<double>(min_cells) * cell_px_ * cell_px_), solid, square(min_width));
    return mask & solid;
}

void Partition::reserve(const Patch& mask) {
    if (!mask.box.empty()) free_(mask.box) -= mask.pixels;
}

Patch Partition::take(const Patch& mask) {
    if (mask.box.empty()) return {};
    Patch taken = Patch::cropped(without_scraps(cv::min(mask.pixels, cv::Mat(free_(mask.box))), 1, 8), mask.box.tl());
    reserve(taken);
    return taken;
}

Patch Partition::rest(std::vector<Patch>& taken, const cv::Mat1b& dark) const {
    const cv::Mat between = cv::min(free_, cv::Mat1b(~dark));
    const cv::Mat solid = without_scraps(between, 1.5, 16);
    // Beside the dark, a scrap is only the glow of what is lit, and would blunt its outline.
    cv::Mat near_dark;
    cv::dilate(dark > 0, near_dark, square(3));
    cv::Mat scraps = (between - solid) & ~near_dark;
    const cv::Mat reach = square(5);
    for (Patch& mask : taken) {
        if (mask.box.empty()) continue;
        const cv::Rect around = (mask.box + reach.size() - cv::Point(reach.size() / 2)) & cv::Rect({}, free_.size());
        const cv::Mat own = mask.within(around);
        cv::Mat near;
        cv::dilate(own > 127, near, reach);
        const cv::Mat gained = scraps(around) & near;
        // A scrap that does not touch the mask would be a speck of it.
        cv::Mat joined;
        cv::dilate(large_parts(own + gained > 127, 8.0 * cell_px_ * cell_px_), joined, cv::Mat());
        scraps(around) -= gained & joined;
        mask = Patch::cropped(own + (gained & joined), around.tl());
    }
    return Patch::cropped(solid);
}

cv::Mat1b unlit_areas(const cv::Mat& lit) {
    cv::Mat light;
    cv::medianBlur(grey_of(shrunk(lit, 1280)), light, 3);
    const cv::Mat dark = light <= std::max(0.1 * percentile(light, 0.99), 4.0);
    const auto pixels = static_cast<double>(light.total());
    // In a night photo a small dark place is a gap between branches. By day it is a shadow, and belongs to its wall.
    const bool is_night = cv::countNonZero(large_parts(dark, pixels / 5)) > 0;
    const cv::Mat wide = large_parts(dark, is_night ? pixels / 10'000 : pixels / 200);
    return crisply_scaled(~large_parts(~wide, pixels / 4000), size_of(lit), 1);
}

}  // namespace limn::prep
