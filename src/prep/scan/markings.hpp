#pragma once

#include <vector>

#include "prep/pictures.hpp"

namespace limn::prep {

/// A surface in the projectors' white, in the camera's pixels.
struct LitPhoto {
    cv::Mat photo;
    /// Where a projector's code could be read.
    cv::Mat lit;

    [[nodiscard]] bool is_lit(cv::Point2f point) const {
        const cv::Point pixel(cvFloor(point.x), cvFloor(point.y));
        return cv::Rect({}, lit.size()).contains(pixel) && lit.at<std::uint8_t>(pixel) != 0;
    }
};

/// Ties the surface's own markings from the camera's picture `now` to the `stored` one. None if they do not match.
[[nodiscard]] std::vector<Tie> matching_markings(const LitPhoto& now, const LitPhoto& stored);

}  // namespace limn::prep
