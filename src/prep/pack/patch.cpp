#include "prep/pack/patch.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace limn::prep {
namespace {

/// Calls `add` with each of `count` pixels that lies under the span, and the share of the span that it takes.
void for_each_under(double start, double length, int count, const auto& add) {
    for (int at = std::max(cvFloor(start), 0); at < std::min(cvCeil(start + length), count); ++at)
        add(at, static_cast<float>((std::min(start + length, at + 1.0) - std::max<double>(start, at)) / length));
}

}  // namespace

Patch Patch::cropped(const cv::Mat& mask, cv::Point origin) {
    const cv::Rect lit = mask.empty() ? cv::Rect() : cv::boundingRect(mask);
    if (lit.empty()) return {};
    return {lit + origin, lit.size() == mask.size() ? mask : mask(lit).clone()};
}

cv::Mat Patch::within(cv::Rect other) const {
    cv::Mat part = cv::Mat::zeros(other.size(), CV_8U);
    if (const cv::Rect both = box & other; !both.empty()) pixels(both - box.tl()).copyTo(part(both - other.tl()));
    return part;
}

bool Patch::is_blank() const {
    return box.empty() || cv::norm(pixels, cv::NORM_INF) < 16;
}

void set_patch(Region& region, const Patch& patch) {
    region.box = patch.box;
    region.pixels = patch.pixels;
    region.file.clear();
    region.entry.erase("outline");
}

// cv::resize cannot start between two pixels, so it would need the whole canvas.
Patch rescaled(const Patch& patch, Size from, Size to) {
    if (from == to || patch.box.empty()) return patch;
    const cv::Point2d step(static_cast<double>(from.width) / to.width, static_cast<double>(from.height) / to.height);
    const cv::Rect& source = patch.box;
    const cv::Rect box = cv::Rect(cv::Point(cvFloor(source.x / step.x), cvFloor(source.y / step.y)),
                                  cv::Point(cvCeil(source.br().x / step.x), cvCeil(source.br().y / step.y))) &
                         cv::Rect({}, to_cv(to));
    cv::Mat1b scaled(box.size());
    cv::Mat1f sums(1, source.width);
    cv::Mat1f row;
    for (int y = 0; y < box.height; ++y) {
        sums = 0;
        for_each_under(((box.y + y) * step.y) - source.y, step.y, source.height, [&](int at, float share) {
            patch.pixels.row(at).convertTo(row, CV_32F);
            cv::scaleAdd(row, share, sums, sums);
        });
        for (int x = 0; x < box.width; ++x) {
            float mean = 0;
            for_each_under(((box.x + x) * step.x) - source.x, step.x, source.width,
                           [&](int at, float share) { mean += share * sums(0, at); });
            scaled(y, x) = cv::saturate_cast<std::uint8_t>(mean);
        }
    }
    return Patch::cropped(scaled, box.tl());
}

double overlap_of(const Patch& a, const Patch& b) {
    const cv::Rect both = a.box & b.box;
    if (both.empty()) return 0;
    const double shared = cv::sum(cv::min(a.pixels(both - a.box.tl()), b.pixels(both - b.box.tl())))[0];
    return shared > 0 ? shared / (cv::sum(a.pixels)[0] + cv::sum(b.pixels)[0] - shared) : 0;
}

}  // namespace limn::prep
