#include <algorithm>

#include "prep/things/searches.hpp"

namespace limn::prep {
namespace {

constexpr std::size_t max_corrections = 4;

int ignored_points(const Candidate& candidate, const Prompt& prompt) {
    const auto is_inside = [&](cv::Point2f point) { return candidate.contains(point); };
    return static_cast<int>(std::ssize(prompt.include) - std::ranges::count_if(prompt.include, is_inside) +
                            std::ranges::count_if(prompt.exclude, is_inside));
}

/// The distinct masks for a prompt, with the likeliest first.
std::vector<Candidate> alternatives_of(const SamPhoto& photo, const SamQuery& query) {
    std::array<std::optional<Candidate>, 4> masks = photo.answer(query);
    // The first mask is most often the whole thing, so another must be clearly better to come before it.
    if (auto& first = masks.front()) first->quality += 0.25F;
    std::vector<Candidate> all;
    for (std::optional<Candidate>& mask : masks) {
        if (mask) all.push_back(*std::move(mask));
    }
    std::ranges::stable_sort(all, {}, [&](const Candidate& candidate) {
        return static_cast<float>(ignored_points(candidate, query.prompt)) - candidate.quality;
    });
    std::vector<Candidate> distinct;
    for (Candidate& candidate : all) {
        if (std::ranges::none_of(distinct, [&](const Candidate& other) { return iou_of(other, candidate) > 0.85; }))
            distinct.push_back(std::move(candidate));
    }
    return distinct;
}

/// The likeliest thing at a point that holds none of `avoided`.
std::optional<Candidate> thing_at(const SamPhoto& photo, cv::Point2f point, const std::vector<cv::Point2f>& avoided) {
    for (const int side : {24, sam_tokens}) {
        const cv::Rect tokens = SamQuery::tokens_around(point, side);
        for (Candidate& thing : alternatives_of(photo, {.prompt = {.include = {point}}, .tokens = tokens})) {
            const auto is_inside = [&](cv::Point2f other) { return thing.contains(other); };
            if (is_inside(point) && std::ranges::none_of(avoided, is_inside)) return std::move(thing);
        }
    }
    return {};
}

}  // namespace

std::optional<Candidate> find_prompted(const SamPhoto& photo, const Prompt& prompt) {
    const std::vector<Candidate> alternatives =
        alternatives_of(photo, {.prompt = prompt, .tokens = {0, 0, sam_tokens, sam_tokens}});
    if (alternatives.empty()) return {};
    const Candidate& chosen = alternatives[prompt.alternative % alternatives.size()];
    if (ignored_points(chosen, prompt) == 0) return chosen;

    // The model may overrule a press, and to the user that is a press that did nothing. So the thing that is under it
    // is added or taken away by itself.
    const cv::Rect everywhere(0, 0, sam_cells, sam_cells);
    cv::Mat1f logits = chosen.logits_within(everywhere);
    std::size_t corrections = 0;
    for (const cv::Point2f point : prompt.include) {
        if (chosen.contains(point) || ++corrections > max_corrections) continue;
        if (const auto more = thing_at(photo, point, prompt.exclude))
            logits = cv::max(logits, more->logits_within(everywhere));
    }
    for (const cv::Point2f point : prompt.exclude) {
        if (!chosen.contains(point) || ++corrections > max_corrections) continue;
        // A little more is taken, or a thread of its edge would stay.
        if (const auto less = thing_at(photo, point, prompt.include))
            logits = cv::min(logits, cv::Mat1f(-1.5 - less->logits_within(everywhere)));
    }
    return Candidate::of(logits, everywhere, prompt.include);
}

}  // namespace limn::prep
