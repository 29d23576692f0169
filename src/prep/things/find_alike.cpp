#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "prep/things/searches.hpp"

namespace limn::prep {
namespace {

/// The cells where the likeness is highest, with at least `spacing` between them.
std::vector<cv::Point2f> likely_places(cv::Mat1f likeness, cv::Size spacing, double min_likeness, int max) {
    std::vector<cv::Point2f> places;
    while (std::ssize(places) < max) {
        double highest = 0;
        cv::Point cell;
        cv::minMaxLoc(likeness, nullptr, &highest, nullptr, &cell);
        if (highest < min_likeness) break;
        places.push_back((cv::Point2f(cell) + cv::Point2f(0.5, 0.5)) / sam_cells);
        cv::ellipse(likeness, cell, spacing, 0, 0, 360, -1, cv::FILLED);
    }
    return places;
}

/// A box asks for a thing of the example's size, where a point might get only a part of one.
Probe box_probe(cv::Point2f middle, cv::Size cells, int tokens) {
    const cv::Point2f half = cv::Point2f(cv::Size2f(cells)) / (2 * sam_cells);
    return {.prompt = {.box = cv::Rect2f(middle - half, middle + half) & cv::Rect2f(0, 0, 1, 1)},
            .tokens = Probe::tokens_around(middle, tokens)};
}

}  // namespace

std::vector<Candidate> find_alike(const SamPhoto& photo, const Appearance& appearance, Candidate example, double reach) {
    // The decoder sees this many tokens in all, which bounds the time.
    constexpr int token_budget = 400'000;
    const double min_likeness = std::lerp(0.82, 0.52, reach);
    appearance.describe(example);
    const cv::Size size = example.box.size();
    const int tokens = std::clamp((std::max(size.width, size.height) * 2 / 4) + 4, 14, sam_tokens);
    const cv::Size spacing(std::max(size.width / 2, 3), std::max(size.height * 2 / 5, 3));

    // Averaged over the example's size, the likeness peaks in the middle of each thing. A single cell is less like the
    // example than a whole thing is, so the search goes lower than `min_likeness`.
    cv::Mat1f likeness;
    cv::blur(appearance.likeness_map(example), likeness, spacing);
    std::vector<Probe> probes;
    for (const cv::Point2f place : likely_places(likeness, spacing, min_likeness - 0.17, token_budget / (2 * tokens * tokens))) {
        probes.push_back({.prompt = {.include = {place}}, .tokens = Probe::tokens_around(place, tokens)});
        probes.push_back(box_probe(place, size, tokens));
    }

    std::vector<Candidate> candidates = photo.search(probes, "finding similar things");
    std::vector<const Candidate*> pool;
    for (Candidate& candidate : candidates) {
        appearance.describe(candidate);
        if (candidate.area >= std::min(example.area / 3, 16)) pool.push_back(&candidate);
    }
    std::vector<Candidate> others;
    for (const Candidate* alike : gather_alike(example, pool, min_likeness)) {
        if (alike != &example) others.push_back(*alike);
    }
    return others;
}

}  // namespace limn::prep
