#include "prep/things/fine_mask.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "prep/pack/polygon_fill.hpp"
#include "prep/things/contour.hpp"

namespace limn::prep {
namespace {

/// The logits are traced at this many samples to a cell.
constexpr int samples_per_cell = 4;
constexpr int margin_cells = 4;

/// The logits around a candidate's box. They go on past the photo's border, so that no corner is rounded there.
cv::Mat1f sampled_logits(const Candidate& candidate) {
    cv::Mat1f logits;
    const int more = margin_cells - 1;
    cv::copyMakeBorder(candidate.logits, logits, more, more, more, more, cv::BORDER_REPLICATE);
    cv::resize(logits, logits, {}, samples_per_cell, samples_per_cell, cv::INTER_LINEAR);
    cv::rectangle(logits, cv::Rect({}, logits.size()), -1);
    return logits;
}

/// A traced sample is the last one inside. This is where the logit is 0, beside it.
cv::Point2f zero_crossing(const cv::Mat1f& logits, cv::Point at) {
    const cv::Point2f slope((logits(at.y, at.x + 1) - logits(at.y, at.x - 1)) / 2,
                            (logits(at.y + 1, at.x) - logits(at.y - 1, at.x)) / 2);
    const double steepness = std::max(cv::norm(slope), 1e-6);
    return cv::Point2f(at) + cv::Point2f(0.5, 0.5) - (slope * (std::min(logits(at) / steepness, 1.0) / steepness));
}

}  // namespace

float cell_px_of(cv::Size photo) {
    // In a small photo, a cell is finer than the photo's own blur.
    return std::max(static_cast<float>(photo.width + photo.height) / (2 * sam_cells), 1.25F);
}

Patch fine_mask(const Candidate& candidate, const cv::Mat& photo) {
    const cv::Mat1f logits = sampled_logits(candidate);
    std::vector<std::vector<cv::Point>> traced;
    cv::findContours(logits > 0, traced, cv::RETR_TREE, cv::CHAIN_APPROX_NONE);

    const cv::Point2f origin = candidate.box.tl() - cv::Point(margin_cells, margin_cells);
    const cv::Matx33d to_photo = scaling({sam_cells, sam_cells}, photo.size());
    const float cell_px = cell_px_of(photo.size());
    std::vector<Patch> fills(traced.size());
    cv::Rect box;
    for (std::size_t index = 0; index < traced.size(); ++index) {
        if (cv::contourArea(traced[index]) < samples_per_cell * samples_per_cell) continue;
        Contour contour;
        for (const cv::Point sample : traced[index])
            contour.push_back(transformed(to_photo, origin + (zero_crossing(logits, sample) / samples_per_cell)));
        contour = straighten(snap_to_edges(contour, photo, cell_px), cell_px);
        fills[index] = fill_polygon({contour.begin(), contour.end()}, size_of(photo));
        box |= fills[index].box;
    }
    if (fills.size() == 1) return fills.front();

    // Outlines come from the outside inwards, so each lights or darkens what the one around it left.
    cv::Mat mask = cv::Mat::zeros(box.size(), CV_8U);
    for (std::size_t index = 0; index < fills.size(); ++index) {
        if (fills[index].box.empty()) continue;
        cv::Mat part = mask(fills[index].box - box.tl());
        // OpenCV traces a hole the other way round.
        if (cv::contourArea(traced[index], true) > 0) {
            part -= fills[index].pixels;
        } else {
            part += fills[index].pixels;
        }
    }
    return Patch::cropped(mask, box.tl());
}

}  // namespace limn::prep
