#pragma once

#include "prep/pack/draft.hpp"

namespace limn::prep {

/// Each region tinted and named, over the photo if there is one.
[[nodiscard]] cv::Mat draw_overview(const Draft& draft, const cv::Mat& photo);
/// Only the regions that changed are coloured and named.
[[nodiscard]] cv::Mat draw_changes(const Draft& before, const Draft& after, const std::vector<Change>& changes,
                                   const cv::Mat& photo);

}  // namespace limn::prep
