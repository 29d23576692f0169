#pragma once

#include "prep/pack/patch.hpp"

namespace limn::prep {

/// Shares out a canvas among masks that may overlap, so that no light is doubled and no pinhole, speck or sliver is
/// left.
class Partition {
public:
    /// Slivers and specks are measured in cells of `cell_px`.
    Partition(cv::Size canvas, float cell_px) : free_(canvas, 255), cell_px_(cell_px) {}

    /// Takes this mask as it is.
    void reserve(const Patch& mask);
    /// Takes what is still free of a mask, and gives that. It is empty if only scraps are free.
    [[nodiscard]] Patch take(const Patch& mask);
    /// All that is still free and is not `dark`. Its scraps are added to the `taken` masks beside them instead.
    [[nodiscard]] Patch rest(std::vector<Patch>& taken, const cv::Mat1b& dark) const;

private:
    [[nodiscard]] cv::Mat square(double cells) const;
    [[nodiscard]] cv::Mat without_scraps(const cv::Mat& mask, double min_width, int min_cells) const;

    cv::Mat1b free_;
    float cell_px_;
};

/// Where a photo that was taken under the projector's light is dark over a wide area, such as the night sky.
[[nodiscard]] cv::Mat1b unlit_areas(const cv::Mat& lit);

}  // namespace limn::prep
