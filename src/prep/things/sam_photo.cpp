#include "prep/things/sam_photo.hpp"

#include <algorithm>

#include "prep/progress.hpp"

namespace limn::prep {
namespace {

/// How little the mask changes when its threshold does.
float stability_of(const cv::Mat1f& logits) {
    return static_cast<float>(cv::countNonZero(logits > 1)) /
           static_cast<float>(std::max(cv::countNonZero(logits > -1), 1));
}

/// True if the box reaches a side of `area` that is not the photo's.
bool runs_out_of(cv::Rect box, cv::Rect area) {
    const cv::Rect around = (box + cv::Size(2, 2) - cv::Point(1, 1)) & cv::Rect(0, 0, sam_cells, sam_cells);
    return (around & area) != around;
}

}  // namespace

cv::Rect SamQuery::tokens_around(cv::Point2f uv, int side) {
    const auto start = [&](float middle) {
        return std::clamp(cvRound((middle * sam_tokens) - (side / 2.0)), 0, sam_tokens - side);
    };
    return {start(uv.x), start(uv.y), side, side};
}

std::array<std::optional<Candidate>, 4> SamPhoto::answer(const SamQuery& query, float min_quality) const {
    std::array<std::optional<Candidate>, 4> alternatives;
    std::ranges::transform(decoder.decode(embedding, query.prompt, query.tokens), alternatives.begin(),
                           [&](const SamMask& mask) -> std::optional<Candidate> {
                               const float quality = mask.quality * stability_of(mask.logits);
                               if (quality < min_quality) return {};
                               auto candidate = Candidate::of(mask.logits, mask.area, query.prompt.include);
                               if (!candidate || runs_out_of(candidate->box, mask.area)) return {};
                               candidate->quality = quality;
                               return candidate;
                           });
    return alternatives;
}

std::vector<Candidate> SamPhoto::search(const std::vector<SamQuery>& queries, std::string task) const {
    constexpr float min_quality = 0.4F;
    constexpr double same_thing_iou = 0.75;
    std::vector<std::array<std::optional<Candidate>, 4>> alternatives(queries.size());
    Progress progress(std::move(task), queries.size());
    cv::parallel_for_({0, static_cast<int>(queries.size())}, [&](const cv::Range& range) {
        for (int index = range.start; index < range.end; ++index) {
            alternatives[index] = answer(queries[index], min_quality);
            if (auto& likeliest = alternatives[index].front())
                likeliest->agreement = queries[index].votes / static_cast<float>(likeliest->area);
            progress.step();
        }
    });

    std::vector<Candidate> all;
    for (auto& four : alternatives) {
        for (std::optional<Candidate>& mask : four) {
            if (mask) all.push_back(*std::move(mask));
        }
    }
    std::ranges::stable_sort(all, std::greater(), &Candidate::quality);
    std::vector<Candidate> distinct;
    for (Candidate& candidate : all) {
        const auto same = std::ranges::find_if(
            distinct, [&](const Candidate& surer) { return iou_of(surer, candidate) >= same_thing_iou; });
        if (same == distinct.end()) {
            distinct.push_back(std::move(candidate));
        } else {
            same->agreement += candidate.agreement;
        }
    }
    return distinct;
}

}  // namespace limn::prep
