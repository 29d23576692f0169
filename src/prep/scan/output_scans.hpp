#pragma once

#include "prep/scan/decoder.hpp"
#include "prep/scan/scan_steps.hpp"
#include "prep/scan/smooth_map.hpp"

namespace limn::prep {

/// One output, as the camera saw it while the others were dark.
struct OutputScan {
    /// An error of this output's, led by its id.
    [[nodiscard]] Error named(const Error& error) const;

    OutputSetup setup;
    Scan scan;
    /// From the projector to the camera, and the ties that it follows.
    SmoothMap to_camera;
    std::vector<Tie> ties;
    /// What its white adds to each of the camera's pixels, as if the camera's response were sRGB.
    cv::Mat3f light;
    /// The same for each of `scan_levels`, in blocks of pixels. It is NaN where the camera clipped.
    std::vector<cv::Mat3f> block_light;
    /// The blocks that are well inside its light.
    cv::Mat1b lit_blocks;
};

/// Reads a picture for each of scan_steps(). An error names the output at fault.
[[nodiscard]] Result<std::vector<OutputScan>> decode_outputs(std::span<const OutputSetup> outputs,
                                                             const ScanFrameSource& frames);

/// The width of a pixel of the picture that the ties come from, in those of the other, on average.
[[nodiscard]] double scale_of(std::span<const Tie> ties);

/// There must be at least one value.
[[nodiscard]] double median_of(std::vector<double> values);

}  // namespace limn::prep
