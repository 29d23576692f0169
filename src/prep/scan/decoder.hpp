#pragma once

#include <functional>
#include <vector>

#include "prep/pictures.hpp"
#include "warp/scan_pattern.hpp"

namespace limn::prep {

/// Where a camera saw each part of a projector's frame.
struct Scan {
    Size projector;
    /// The surface in the projector's white, with all other light taken out.
    cv::Mat photo;
    /// The camera's pixels whose code could be read.
    cv::Mat lit;
    /// From the projector to the camera.
    std::vector<Tie> ties;
};

/// White, black, each bit of the columns and then of the rows with its inverse, black, white.
[[nodiscard]] std::vector<warp::ScanPattern> scan_sequence(Size projector);

/// Gives the camera's picture of one pattern of the sequence. Called for each, in order.
using ScanFrameSource = std::function<Result<cv::Mat>(std::size_t index)>;

[[nodiscard]] Result<Scan> decode_scan(Size projector, const ScanFrameSource& frames);

}  // namespace limn::prep
