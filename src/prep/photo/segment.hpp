#pragma once

#include "prep/pack/draft.hpp"

namespace limn::prep {

/// Cuts a photo into about `count` regions of like colour, each tagged by that colour. What stays dark in `lit`,
/// such as sky between branches, is left out.
[[nodiscard]] std::vector<Region> propose_regions(const cv::Mat& photo, const cv::Mat& lit, int count);

}  // namespace limn::prep
