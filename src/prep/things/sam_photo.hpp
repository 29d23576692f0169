#pragma once

#include "prep/things/candidate.hpp"

namespace limn::prep {

/// A prompt, and the square of tokens around it that the decoder looks at. A small square is as good for a small thing
/// as the whole photo is, and much quicker.
struct SamQuery {
    /// A square of `side` tokens about this point.
    [[nodiscard]] static cv::Rect tokens_around(cv::Point2f uv, int side);

    Prompt prompt;
    cv::Rect tokens;
    /// The cells for which it votes, towards a candidate's agreement.
    float votes = 0;
};

/// A photo as SAM has encoded it.
struct SamPhoto {
    /// The decoder's four masks. One is absent if it is empty, or runs out of the query's square.
    [[nodiscard]] std::array<std::optional<Candidate>, 4> answer(const SamQuery& query, float min_quality = 0) const;
    /// The distinct things that the queries find, with the surest first. `task` names the work for Progress.
    [[nodiscard]] std::vector<Candidate> search(const std::vector<SamQuery>& queries, std::string task) const;

    const SamDecoder& decoder;
    const SamEmbedding& embedding;
};

}  // namespace limn::prep
