#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "formats/picture_file.hpp"

/// Pictures here are RGB or grey. A point is in pixels from the top left corner, so a pixel's centre is at a half.
namespace limn::prep {

/// One place, as two pictures show it.
struct Tie {
    cv::Point2f from;
    cv::Point2f to;
};

[[nodiscard]] inline cv::Size to_cv(Size size) {
    return {size.width, size.height};
}
[[nodiscard]] inline Size size_of(const cv::Mat& picture) {
    return {picture.cols, picture.rows};
}
/// To within a pixel, or 1%.
[[nodiscard]] bool has_shape_of(Size size, Size other);
[[nodiscard]] cv::Mat to_mat(Image image);
[[nodiscard]] Image to_image(const cv::Mat& picture);

/// What is more than half transparent is black.
[[nodiscard]] cv::Mat to_rgb(Image image);
/// The same of a photo's file, upright and in sRGB.
[[nodiscard]] Result<cv::Mat> read_photo(const Path& file);
[[nodiscard]] std::string png_of(const cv::Mat& picture);

[[nodiscard]] cv::Mat grey_of(const cv::Mat& picture);
[[nodiscard]] cv::Mat scaled_to(const cv::Mat& picture, cv::Size size);
/// With no side longer than this.
[[nodiscard]] cv::Mat shrunk(const cv::Mat& picture, int longer_side);
[[nodiscard]] cv::Mat blurred(const cv::Mat& picture, double sigma);
/// The value that `share` of an 8-bit picture's pixels are at or under.
[[nodiscard]] int percentile(const cv::Mat& grey, double share, const cv::Mat& mask = {});

[[nodiscard]] cv::Point2f transformed(const cv::Matx33d& homography, cv::Point2f point);
[[nodiscard]] cv::Matx33d scaling(cv::Size from, cv::Size to);
/// `border` fills what the picture does not reach, by default with black.
[[nodiscard]] cv::Mat warped(const cv::Mat& picture, const cv::Matx33d& homography, cv::Size size,
                             cv::BorderTypes border = cv::BORDER_CONSTANT);

}  // namespace limn::prep
