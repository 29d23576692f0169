#pragma once

#include "prep/networks/dino.hpp"
#include "prep/things/candidate.hpp"

namespace limn::prep {

/// What each place in a photo looks like, to both models. SAM's features are the sharper, and DINOv2's hold better when
/// a thing is smaller or seen from the side.
class Appearance {
public:
    Appearance(const cv::Mat& photo, const SamEmbedding& sam, const PatchFeatures& dino);

    /// Sets the candidate's features, contrast, distinctness and colour.
    void describe(Candidate& candidate) const;
    /// For each of SAM's cells, its likeness to a candidate that has been described.
    [[nodiscard]] cv::Mat1f likeness_map(const Candidate& example) const;

private:
    std::array<PatchFeatures, 2> layers_;
    /// For each cell, in CIELAB.
    cv::Mat colours_;
};

/// Of two described candidates, at most 1. Windows of one wall have about 0.8, and unlike things under 0.5.
[[nodiscard]] double likeness_of(const Candidate& a, const Candidate& b);
/// The logarithm of the ratio of their widths or of their heights, whichever is greater.
[[nodiscard]] double size_difference(const Candidate& a, const Candidate& b);

/// The example, and the candidates that are like it and collide neither with it nor with each other. The example is
/// first. Each must be near in size to one of the matches so far, so things may shrink step by step, as in perspective.
[[nodiscard]] std::vector<const Candidate*> gather_alike(const Candidate& example, std::vector<const Candidate*> pool,
                                                         double min_likeness);

}  // namespace limn::prep
