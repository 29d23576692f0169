#pragma once

#include "prep/networks/weights.hpp"

namespace limn::prep {

/// SAM stretches a photo to a square, and describes it with a grid of this many tokens across and down.
inline constexpr int sam_tokens = 64;

/// What SAM's image encoder makes of a photo. Each matrix has a row for each token, in reading order.
struct SamEmbedding {
    cv::Mat1f tokens;
    /// Detail for the four quarters of each token, and for the four quarters of each of those.
    cv::Mat1f quarters;
    cv::Mat1f sixteenths;
};

/// Runs SAM 2.1's image encoder, Hiera-T. It takes some seconds.
[[nodiscard]] SamEmbedding encode_photo(const Weights& weights, const cv::Mat& photo);

}  // namespace limn::prep
