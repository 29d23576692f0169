#pragma once

#include "prep/pack/patch.hpp"

/// The ways of selecting from a photo by its colours, which need no model.
namespace limn::prep {

/// The area round a point, in uv, that has its colour.
[[nodiscard]] Patch select_by_wand(const cv::Mat& photo, cv::Point2d uv, double tolerance);

/// Whether the box has an inside to learn from, and surroundings too.
[[nodiscard]] bool can_grab_cut(cv::Rect box, Size canvas);
/// What is in the box, and unlike its surroundings.
[[nodiscard]] Patch select_by_grab_cut(const cv::Mat& photo, cv::Rect box);

}  // namespace limn::prep
