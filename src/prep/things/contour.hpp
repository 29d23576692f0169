#pragma once

#include <opencv2/core.hpp>
#include <vector>

// SAM's masks are coarse: in a photo of 12 megapixels, a cell is 16 pixels wide. These steps make a fine outline of
// one. They visit only the pixels near it, so their time follows its length and not the photo's area. `cell_px` is the
// size of a cell, and so how far an outline may be from the truth.
namespace limn::prep {

/// A closed path, in the photo's pixels.
using Contour = std::vector<cv::Point2f>;

/// Moves an outline onto the photo's edges nearby, and keeps it smooth. The result's points are evenly spaced.
[[nodiscard]] Contour snap_to_edges(const Contour& outline, const cv::Mat3b& photo, float cell_px);
/// Makes the sides that are nearly straight exactly so, and the corners between them sharp. Curves stay.
[[nodiscard]] Contour straighten(const Contour& outline, float cell_px);

}  // namespace limn::prep
