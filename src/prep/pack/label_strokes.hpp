#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace limn::prep {

/// A label image, cut into islands of one colour each.
struct LabelIslands {
    /// The island that each pixel belongs to.
    cv::Mat1i map;
    /// For each island, its index in `colours`.
    std::vector<int> classes;
    std::vector<cv::Vec3b> colours;
};

/// After JPEG or a soft brush, a thin stroke is all edge, and has no flat pixel to be found by. This finds such
/// strokes as the pixels that no blend of the islands round them could give, and appends them as islands. An island
/// that they cut in two becomes two. Returns the strokes' numbers.
[[nodiscard]] cv::Range add_thin_strokes(const cv::Mat3b& picture, int min_area, LabelIslands& islands);

}  // namespace limn::prep
