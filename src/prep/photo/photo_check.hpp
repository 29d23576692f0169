#pragma once

#include "prep/pictures.hpp"

namespace limn::prep {

/// A `poor_photo` error if the photo is too small, dark or blank for anything to be found in it.
[[nodiscard]] Result<> check_photo(const cv::Mat& photo);

}  // namespace limn::prep
