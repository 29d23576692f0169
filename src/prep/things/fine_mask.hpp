#pragma once

#include "prep/pack/patch.hpp"
#include "prep/things/candidate.hpp"

namespace limn::prep {

/// About how wide one of SAM's cells is in a photo, in pixels.
[[nodiscard]] float cell_px_of(cv::Size photo);
/// The candidate at the photo's size, with its outline on the photo's edges.
[[nodiscard]] Patch fine_mask(const Candidate& candidate, const cv::Mat& photo);

}  // namespace limn::prep
