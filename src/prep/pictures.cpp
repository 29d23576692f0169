#include "prep/pictures.hpp"

#include <algorithm>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

namespace limn::prep {

bool has_shape_of(Size size, Size other) {
    const double height = static_cast<double>(size.width) * other.height / other.width;
    return std::abs(height - size.height) <= std::max(1.0, 0.01 * height);
}

cv::Mat to_mat(Image image) {
    return cv::Mat(to_cv(image.size), CV_8UC(image.channels), image.bytes.data()).clone();
}

Image to_image(const cv::Mat& picture) {
    Image image = Image::blank(size_of(picture), picture.channels());
    picture.copyTo(cv::Mat(picture.size(), picture.type(), image.bytes.data()));
    return image;
}

cv::Mat to_rgb(Image image) {
    cv::Mat stored = to_mat(std::move(image));
    if (stored.channels() == 3) return stored;
    cv::Mat rgb(stored.size(), CV_8UC3);
    const int step = stored.channels() == 4 ? 1 : 0;
    cv::mixChannels(stored, rgb, {0, 0, step, 1, 2 * step, 2});
    if (stored.channels() == 1) return rgb;
    cv::Mat alpha;
    cv::extractChannel(stored, alpha, stored.channels() - 1);
    return rgb.setTo(0, alpha < 128);
}

Result<cv::Mat> read_photo(const Path& file) {
    return to_rgb(LIMN_TRY(read_picture_file(file, PictureUse::photo)).image);
}

std::string png_of(const cv::Mat& picture) {
    cv::Mat stored;
    if (picture.channels() == 3) cv::cvtColor(picture, stored, cv::COLOR_RGB2BGR);
    std::vector<std::uint8_t> bytes;
    cv::imencode(".png", stored.empty() ? picture : stored, bytes);
    return {bytes.begin(), bytes.end()};
}

cv::Mat grey_of(const cv::Mat& picture) {
    if (picture.channels() == 1) return picture;
    cv::Mat grey;
    cv::cvtColor(picture, grey, cv::COLOR_RGB2GRAY);
    return grey;
}

cv::Mat scaled_to(const cv::Mat& picture, cv::Size size) {
    cv::Mat scaled;
    cv::resize(picture, scaled, size, 0, 0, size.area() < picture.size().area() ? cv::INTER_AREA : cv::INTER_LINEAR);
    return scaled;
}

cv::Mat shrunk(const cv::Mat& picture, int longer_side) {
    const double zoom = static_cast<double>(longer_side) / std::max(picture.cols, picture.rows);
    if (zoom >= 1) return picture;
    return scaled_to(picture, {std::max(cvRound(picture.cols * zoom), 1), std::max(cvRound(picture.rows * zoom), 1)});
}

cv::Mat blurred(const cv::Mat& picture, double sigma) {
    cv::Mat soft;
    cv::GaussianBlur(picture, soft, {}, sigma);
    return soft;
}

int percentile(const cv::Mat& grey, double share, const cv::Mat& mask) {
    cv::Mat1f counts;
    cv::calcHist(std::vector{grey}, {0}, mask, counts, {256}, {0, 256});
    double left = share * cv::sum(counts)[0];
    for (int value = 0; value < 255; ++value) {
        left -= counts(value);
        if (left <= 0) return value;
    }
    return 255;
}

cv::Point2f transformed(const cv::Matx33d& homography, cv::Point2f point) {
    const cv::Vec3d moved = homography * cv::Vec3d(point.x, point.y, 1);
    return {static_cast<float>(moved[0] / moved[2]), static_cast<float>(moved[1] / moved[2])};
}

cv::Matx33d scaling(cv::Size from, cv::Size to) {
    return cv::Matx33d::diag(
        {static_cast<double>(to.width) / from.width, static_cast<double>(to.height) / from.height, 1});
}

cv::Mat warped(const cv::Mat& picture, const cv::Matx33d& homography, cv::Size size, cv::BorderTypes border) {
    // OpenCV has a pixel's centre at a whole number.
    const cv::Matx33d to_ours(1, 0, 0.5, 0, 1, 0.5, 0, 0, 1);
    cv::Mat result;
    cv::warpPerspective(picture, result, to_ours.inv() * homography * to_ours, size, cv::INTER_LINEAR, border);
    return result;
}

}  // namespace limn::prep
