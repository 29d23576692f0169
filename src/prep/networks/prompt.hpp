#pragma once

#include <opencv2/core.hpp>
#include <optional>
#include <vector>

namespace limn::prep {

/// What a user points at. Points and the box are in uv.
struct Prompt {
    std::vector<cv::Point2f> include;
    std::vector<cv::Point2f> exclude;
    std::optional<cv::Rect2f> box;
    /// 0 is the likeliest mask for the prompt, and 1 and 2 are the others.
    int alternative = 0;
};

}  // namespace limn::prep
