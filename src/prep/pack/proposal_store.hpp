#pragma once

#include "prep/pack/draft.hpp"

/// Sets of proposed regions, from when they are shown until some are kept. They are files in the user's cache folder,
/// since limn-prep may have ended in between. Only the newest few stay.
namespace limn::prep {

/// Each proposal has one tag, and is on the canvas of `photo`. Gives the name of the set.
[[nodiscard]] Result<std::string> store_proposals(const std::vector<Region>& proposals, const cv::Mat& photo);
/// An error if the set is gone, or was made from another photo. `set` may be any text.
[[nodiscard]] Result<std::vector<Region>> load_proposals(const std::string& set, const cv::Mat& photo);

}  // namespace limn::prep
