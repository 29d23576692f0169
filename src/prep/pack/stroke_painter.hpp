#pragma once

#include <deque>

#include "prep/pack/strokes.hpp"

namespace limn::prep {

/// Turns strokes into a mask. Each press in the app sends the earlier strokes again, so it remembers what the slow
/// ones selected.
class StrokePainter {
public:
    explicit StrokePainter(Segmenter& segmenter) : segmenter_(segmenter) {}

    /// Adds the strokes to `start` in their order, or takes them from it.
    [[nodiscard]] Result<Patch> paint(const std::vector<Stroke>& strokes, const PackFolder& folder,
                                      const Patch& start = {});

private:
    [[nodiscard]] Result<Patch> select_in_photo(const Stroke& stroke, const cv::Mat& photo);

    Segmenter& segmenter_;
    /// The photo that `remembered_` was selected from.
    cv::Mat photo_;
    /// By each stroke's key, the oldest first.
    std::deque<std::pair<std::string, Patch>> remembered_;
};

/// What StrokePainter gives for strokes that are all shapes.
[[nodiscard]] Patch paint_shapes(const std::vector<Stroke>& strokes, Size canvas);

}  // namespace limn::prep
