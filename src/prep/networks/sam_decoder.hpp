#pragma once

#include "prep/networks/network.hpp"
#include "prep/networks/prompt.hpp"
#include "prep/networks/sam_encoder.hpp"

namespace limn::prep {

/// SAM's masks have this many cells across and down the photo.
inline constexpr int sam_cells = 4 * sam_tokens;

struct SamMask {
    /// The cells that were decoded.
    cv::Rect area;
    /// For each of those, above 0 inside the thing.
    cv::Mat1f logits;
    /// The model's own guess at the mask's IoU with the true one.
    float quality = 0;
};

/// SAM 2.1's prompt encoder and mask decoder. Any number of threads may use it at once.
class SamDecoder {
public:
    explicit SamDecoder(const Weights& weights);

    /// Mask 0 is for a prompt with one meaning. Masks 1 to 3 are three meanings of a prompt that has more, such as a
    /// part, a thing and a group. Only the `tokens` are looked at, and the time is in proportion to their count.
    [[nodiscard]] std::array<SamMask, 4> decode(const SamEmbedding& photo, const Prompt& prompt, cv::Rect tokens) const;

private:
    [[nodiscard]] cv::Mat1f position_code(cv::Point2f uv) const;
    [[nodiscard]] cv::Mat1f queries_for(const Prompt& prompt) const;

    cv::Mat1f frequencies_;
    /// The codes for a point to exclude, a point to include, and a box's two corners.
    cv::Mat1f roles_;
    cv::Mat1f padding_;
    cv::Mat1f output_queries_;
    cv::Mat1f token_positions_;
    Network network_;
};

}  // namespace limn::prep
