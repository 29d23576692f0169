#include "prep/things/candidate.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace limn::prep {
namespace {

/// A logit past this is no surer.
constexpr float sure_logit = 4;

cv::Point cell_at(cv::Point2f uv) {
    return {std::clamp(cvFloor(uv.x * sam_cells), 0, sam_cells - 1),
            std::clamp(cvFloor(uv.y * sam_cells), 0, sam_cells - 1)};
}

/// Gives `logit` to each connected part of `mask` for which `is_noise(cells, largest, holds)` is true. Those are its
/// area, that of the largest part, and a test of whether a cell is in it.
template <class IsNoise>
void overwrite_parts(cv::Mat1f& logits, const cv::Mat& mask, int connectivity, float logit, IsNoise is_noise) {
    cv::Mat1i labels;
    cv::Mat1i stats;
    cv::Mat centroids;
    const int count = cv::connectedComponentsWithStats(mask, labels, stats, centroids, connectivity);
    int largest = 0;
    for (int label = 1; label < count; ++label) largest = std::max(largest, stats(label, cv::CC_STAT_AREA));
    for (int label = 1; label < count; ++label) {
        const cv::Rect box(stats(label, 0), stats(label, 1), stats(label, 2), stats(label, 3));
        const auto holds = [&](cv::Point cell) { return box.contains(cell) && labels(cell) == label; };
        if (is_noise(stats(label, cv::CC_STAT_AREA), largest, holds)) logits(box).setTo(logit, labels(box) == label);
    }
}

}  // namespace

std::optional<Candidate> Candidate::of(const cv::Mat1f& logits, cv::Rect area,
                                       const std::vector<cv::Point2f>& anchors) {
    // Where the decoder is unsure, it leaves a pattern like a chessboard's.
    cv::Mat1f smoothed;
    cv::GaussianBlur(cv::min(cv::Mat1f(cv::max(logits, -sure_logit)), sure_logit), smoothed, {3, 3}, 0.6);
    overwrite_parts(smoothed, smoothed > 0, 8, -1, [&](int cells, int largest, const auto& holds) {
        // Given two windows, the model tends to add the others, which nobody asked for.
        return (cells < largest / 5 || anchors.size() > 1) &&
               std::ranges::none_of(anchors, [&](cv::Point2f uv) { return holds(cell_at(uv) - area.tl()); });
    });
    const int max_pinhole = std::clamp(cv::countNonZero(smoothed > 0) / 16, 4, 24);
    overwrite_parts(smoothed, smoothed <= 0, 4, 1, [&](int cells, int, const auto&) { return cells <= max_pinhole; });

    const cv::Mat1b inside = smoothed > 0;
    const cv::Rect box = cv::boundingRect(inside);
    if (box.empty()) return {};
    Candidate candidate{.box = box + area.tl(), .cells = inside(box).clone(), .area = cv::countNonZero(inside)};
    // The border is taken from the cells around the box, where there are any.
    cv::copyMakeBorder(smoothed(box), candidate.logits, 1, 1, 1, 1, cv::BORDER_REPLICATE);
    cv::Mat distances;
    cv::copyMakeBorder(candidate.cells, distances, 1, 1, 1, 1, cv::BORDER_CONSTANT);
    cv::distanceTransform(distances.clone(), distances, cv::DIST_L2, cv::DIST_MASK_5);
    candidate.thickness = (2 * static_cast<float>(cv::norm(distances, cv::NORM_INF))) - 1;
    return candidate;
}

bool Candidate::contains(cv::Point2f uv) const {
    return box.contains(cell_at(uv)) && cells(cell_at(uv) - box.tl()) != 0;
}

cv::Mat1f Candidate::logits_within(cv::Rect other) const {
    const cv::Rect own(box.tl() - cv::Point(1, 1), logits.size());
    const cv::Rect common = own & other;
    cv::Mat1f result(other.size(), -sure_logit);
    if (!common.empty()) logits(common - own.tl()).copyTo(result(common - other.tl()));
    return result;
}

int shared_cells(const Candidate& a, const Candidate& b) {
    const cv::Rect common = a.box & b.box;
    return common.empty() ? 0 : cv::countNonZero(a.cells(common - a.box.tl()) & b.cells(common - b.box.tl()));
}

double iou_of(const Candidate& a, const Candidate& b) {
    const int shared = shared_cells(a, b);
    return static_cast<double>(shared) / (a.area + b.area - shared);
}

bool collide(const Candidate& a, const Candidate& b) {
    return 5 * shared_cells(a, b) > std::min(a.area, b.area);
}

}  // namespace limn::prep
