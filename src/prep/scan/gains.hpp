#pragma once

#include "prep/scan/output_scans.hpp"

/// Outputs are compared only at the same places, in their overlaps, where the surface's colour and the camera's
/// vignetting are the same for both. The ratios are then solved across all overlaps together.
namespace limn::prep {

struct OutputGain {
    /// Red, green and blue, in linear light. In each, the dimmest output of the group has 1.
    cv::Vec3d gain = cv::Vec3d::all(1);
    /// The first of the outputs that a chain of measured overlaps joins this one to, which may be itself.
    std::size_t group = 0;
};

/// The gains that make the projectors' whites equal. It finds the level at which the brighter of two looks like the
/// dimmer one's white, so the camera's response need not be known. Where that white is clipped, a grey serves.
[[nodiscard]] std::vector<OutputGain> projector_gains(std::span<const OutputScan> outputs);

/// The gains that make the outputs' `light` pictures equal, which have the camera's response in them.
[[nodiscard]] std::vector<OutputGain> photo_gains(std::span<const OutputScan> outputs);

}  // namespace limn::prep
