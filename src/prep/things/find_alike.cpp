#include <algorithm>
#include <list>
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
SamQuery box_query(cv::Point2f middle, cv::Size cells, int tokens) {
    const cv::Point2f half = cv::Point2f(cv::Size2f(cells)) / (2 * sam_cells);
    return {.prompt = {.box = cv::Rect2f(middle - half, middle + half) & cv::Rect2f(0, 0, 1, 1)},
            .tokens = SamQuery::tokens_around(middle, tokens)};
}

/// The size of the thing that is nearest to a place. In perspective, it is a better guess than the example's.
cv::Size size_near(cv::Point2f place, const std::vector<const Candidate*>& things) {
    const auto distance = [&](const Candidate* thing) {
        return cv::norm((cv::Point2f(thing->box.tl() + thing->box.br()) / 2) - (place * sam_cells));
    };
    return std::ranges::min(things, {}, distance)->box.size();
}

}  // namespace

std::vector<Candidate> find_alike(const SamPhoto& photo, const Appearance& appearance, Candidate example,
                                  double reach) {
    // In each round the decoder sees at most this many tokens, which bounds the time.
    constexpr int token_budget = 200'000;
    const double min_likeness = std::lerp(0.85, 0.35, reach);
    appearance.describe(example);
    const cv::Size size = example.box.size();
    const int tokens = std::clamp((std::max(size.width, size.height) / 2) + 4, 14, sam_tokens);
    const int max_queries = token_budget / (tokens * tokens);

    // Averaged over half the example's size, the likeness peaks in the middle of each thing.
    cv::Mat1f likeness;
    cv::blur(appearance.likeness_map(example), likeness, (size + cv::Size(2, 2)) / 2);

    std::list<Candidate> candidates;
    std::vector<const Candidate*> pool;
    std::vector<const Candidate*> alike{&example};
    // The second round looks more closely where the first found nothing, or nothing sure.
    for (const double share : {0.7, 0.4}) {
        cv::Mat1f unexplained = likeness.clone();
        for (const Candidate* thing : alike) {
            if (thing == &example || thing->quality > 0.7) unexplained(thing->box).setTo(-1, thing->cells);
        }
        const cv::Size spacing(std::max(cvRound(share * size.width), 3), std::max(cvRound(share * size.height), 3));
        const auto places = likely_places(unexplained, spacing, std::lerp(0.66, 0.4, reach), max_queries);
        std::vector<SamQuery> queries;
        for (const cv::Point2f place : places) {
            queries.push_back({.prompt = {.include = {place}}, .tokens = SamQuery::tokens_around(place, tokens)});
            if (std::ssize(queries) < max_queries / 2)
                queries.push_back(box_query(place, size_near(place, alike), tokens));
        }
        for (Candidate& candidate : photo.search(queries, "finding similar things")) {
            if (candidate.area < std::min(example.area / 3, 16)) continue;
            appearance.describe(candidate);
            pool.push_back(&candidates.emplace_back(std::move(candidate)));
        }
        alike = gather_alike(example, pool, min_likeness);
    }
    std::vector<Candidate> others;
    for (const Candidate* thing : std::span(alike).subspan(1)) others.push_back(*thing);
    return others;
}

}  // namespace limn::prep
