#pragma once

#include <array>

#include "prep/pictures.hpp"

namespace limn::prep {

/// Clockwise from the top left.
using Quad = std::array<cv::Point2f, 4>;

/// The corners of a projector's white frame in a photo.
[[nodiscard]] Result<Quad> find_lit_area(const cv::Mat& photo);
/// Whether it is convex and clockwise, and not tiny.
[[nodiscard]] bool is_frame(const Quad& quad);

}  // namespace limn::prep
