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
    /// The share of the queries inside it whose likeliest mask it was.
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

}  // namespace limn::prep
