#pragma once

#include "prep/pack/draft.hpp"

namespace limn::prep {

/// A mask, as the one box of the canvas outside which it is dark. Copies share their pixels, so nothing changes the
/// pixels of a patch that it did not make.
struct Patch {
    /// Cropped to what is lit in `mask`, whose top left corner is at `origin` on the canvas.
    [[nodiscard]] static Patch cropped(const cv::Mat& mask, cv::Point origin = {});
    [[nodiscard]] static Patch of(const Region& region) { return {region.box, region.pixels}; }

    /// A copy of what it has in another box.
    [[nodiscard]] cv::Mat within(cv::Rect other) const;
    /// True too if it holds only the faint pixels of a soft edge.
    [[nodiscard]] bool is_blank() const;

    cv::Rect box;
    cv::Mat pixels;
};

/// Gives the region this mask. The strokes that drew its old one are forgotten.
void set_patch(Region& region, const Patch& patch);

/// The patch as it is on the canvas `from`, when that is scaled to `to`. Each pixel is the mean of what it covers.
[[nodiscard]] Patch rescaled(const Patch& patch, Size from, Size to);
/// What the two share, over what they cover together: the IoU.
[[nodiscard]] double overlap_of(const Patch& a, const Patch& b);

}  // namespace limn::prep
