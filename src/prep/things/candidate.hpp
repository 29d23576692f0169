#pragma once

#include "prep/networks/sam_decoder.hpp"

namespace limn::prep {

/// The mask of what may be a thing, on SAM's grid of cells.
struct Candidate {
    /// From logits for the cells in `area`. Specks and pinholes are removed, but a part that holds a point of
    /// `anchors`, in uv, stays. With several anchors, only such parts do. None if no cell is inside.
    [[nodiscard]] static std::optional<Candidate> of(const cv::Mat1f& logits, cv::Rect area,
                                                     const std::vector<cv::Point2f>& anchors = {});

    [[nodiscard]] bool contains(cv::Point2f uv) const;
    /// Its logits in any other box of cells.
    [[nodiscard]] cv::Mat1f logits_within(cv::Rect other) const;

    cv::Rect box;
    /// For each cell of `box`, 255 inside.
    cv::Mat1b cells;
    /// For the cells of `box`, and one more on each side.
    cv::Mat1f logits;
    int area = 0;
    /// The width in cells of the largest disc that fits in it.
    float thickness = 0;
    /// From 0 to 1: how sure the model is of it.
    float quality = 0;
    /// The share of the probes inside it whose likeliest reading it was.
    float agreement = 0;
    /// From Appearance::describe(): the direction of its features, and of their difference from those around it.
    cv::Mat1f features;
    cv::Mat1f contrast;
    /// How large that difference is, to DINOv2: about 0.2 for a window in a wall.
    double distinctness = 0;
    /// Its mean colour, in CIELAB.
    cv::Scalar colour;
};

[[nodiscard]] int shared_cells(const Candidate& a, const Candidate& b);
[[nodiscard]] double iou_of(const Candidate& a, const Candidate& b);
/// True if they share more than a fringe.
[[nodiscard]] bool collide(const Candidate& a, const Candidate& b);

/// A prompt, and the square of tokens around it that the decoder looks at. A small square is as good for a small thing
/// as the whole photo is, and much quicker.
struct Probe {
    /// A square of `side` tokens about this point.
    [[nodiscard]] static cv::Rect tokens_around(cv::Point2f uv, int side);

    Prompt prompt;
    cv::Rect tokens;
    /// The cells for which it votes, towards a candidate's agreement.
    float votes = 0;
};

/// A photo as SAM has read it.
struct SamPhoto {
    /// The decoder's four masks. One is absent if it is empty, or runs out of the probe's square.
    [[nodiscard]] std::array<std::optional<Candidate>, 4> read(const Probe& probe, float min_quality = 0) const;
    /// The distinct things that the probes find, with the surest first. `task` names the work for Progress.
    [[nodiscard]] std::vector<Candidate> search(const std::vector<Probe>& probes, std::string task) const;

    const SamDecoder& decoder;
    const SamEmbedding& embedding;
};

}  // namespace limn::prep
