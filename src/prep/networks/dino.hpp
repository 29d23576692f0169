#pragma once

#include "prep/networks/weights.hpp"

namespace limn::prep {

/// A description of each patch of a photo. Patches that show the same kind of thing have features that point alike.
struct PatchFeatures {
    cv::Size grid;
    /// A row for each patch, in reading order.
    cv::Mat1f rows;
};

/// Runs DINOv2 ViT-S/14 on about this many square patches. It takes some seconds.
[[nodiscard]] PatchFeatures describe_patches(const Weights& weights, const cv::Mat& photo, int patches);

}  // namespace limn::prep
