#include "prep/photo/match.hpp"

#include <opencv2/calib3d.hpp>
#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

namespace limn::prep {
namespace {

/// SIFT's memory and time grow with the area, and tracking restores the precision.
constexpr int feature_px = 1200;
constexpr int tracking_px = 1920;
constexpr int min_agreeing = 20;
const cv::Point2f half_pixel(0.5, 0.5);  // NOLINT(bugprone-throwing-static-initialization)

cv::Mat mask_at(const View& view, cv::Size size) {
    return view.mask.empty() ? cv::Mat(size, CV_8U, 255) : cv::Mat(scaled_to(view.mask, size) == 255);
}

/// The detail alone, at one contrast, whatever the light was.
cv::Mat texture_of(const cv::Mat& grey) {
    cv::Mat levels;
    blurred(grey, 0.7).convertTo(levels, CV_32F);
    const cv::Mat detail = levels - blurred(levels, 5);
    cv::Mat contrast;
    cv::sqrt(blurred(detail.mul(detail), 5) + 9, contrast);
    cv::Mat texture;
    cv::Mat(detail / contrast).convertTo(texture, CV_8U, 50, 128);
    return texture;
}

struct Features {
    explicit Features(const View& view) {
        cv::Mat grey;
        cv::createCLAHE(3)->apply(grey_of(shrunk(view.photo, feature_px)), grey);
        std::vector<cv::KeyPoint> found;
        cv::SIFT::create(4000, 3, 0.03)->detectAndCompute(grey, mask_at(view, grey.size()), found, descriptors);
        for (const cv::KeyPoint& feature : found)
            points.push_back(transformed(scaling(grey.size(), view.photo.size()), feature.pt + half_pixel));
    }

    std::vector<cv::Point2f> points;
    cv::Mat descriptors;
};

/// Nothing unless enough agree, and it neither mirrors nor folds them.
std::optional<cv::Matx33d> homography_of(const std::vector<Tie>& ties, double tolerance) {
    if (std::ssize(ties) < min_agreeing) return std::nullopt;
    std::vector<cv::Point2f> from;
    std::vector<cv::Point2f> to;
    for (const Tie& tie : ties) {
        from.push_back(tie.from);
        to.push_back(tie.to);
    }
    cv::Mat agrees;
    const cv::Mat found = cv::findHomography(from, to, cv::USAC_ACCURATE, tolerance, agrees, 20'000, 0.9999);
    if (found.empty() || cv::countNonZero(agrees) < min_agreeing) return std::nullopt;
    const cv::Matx33d homography = found;
    for (int index = 0; index < std::ssize(from); ++index) {
        const cv::Point2f at = transformed(homography, from[index]);
        const double area = (transformed(homography, from[index] + cv::Point2f(1, 0)) - at)
                                .cross(transformed(homography, from[index] + cv::Point2f(0, 1)) - at);
        const bool is_sane = area > 0.002 && area < 500;
        if (agrees.at<std::uint8_t>(index) != 0 && !is_sane) return std::nullopt;
    }
    return homography;
}

std::vector<Tie> matching_features(const View& from, const View& to) {
    const Features ours(from);
    const Features theirs(to);
    if (ours.points.size() < 2 || theirs.points.size() < 2) return {};
    std::vector<std::vector<cv::DMatch>> nearest;
    cv::BFMatcher().knnMatch(ours.descriptors, theirs.descriptors, nearest, 2);
    std::vector<Tie> ties;
    for (const auto& two : nearest) {
        if (two[0].distance < 0.8 * two[1].distance)
            ties.push_back({ours.points[two[0].queryIdx], theirs.points[two[0].trainIdx]});
    }
    return ties;
}

/// Lays one on the other, and follows each corner the rest of the way, there and back.
std::vector<Tie> tracked_corners(const View& from, const View& to, const cv::Matx33d& homography) {
    const cv::Mat source = grey_of(shrunk(from.photo, tracking_px));
    const cv::Mat target = texture_of(grey_of(shrunk(to.photo, tracking_px)));
    const cv::Matx33d to_full = scaling(target.size(), to.photo.size());
    const cv::Matx33d onto = to_full.inv() * homography * scaling(source.size(), from.photo.size());
    const cv::Mat laid = texture_of(warped(source, onto, target.size()));
    const cv::Size window(25, 25);
    cv::Mat both = mask_at(to, target.size()) & (warped(mask_at(from, source.size()), onto, target.size()) == 255);
    cv::erode(both, both, cv::getStructuringElement(cv::MORPH_RECT, window));

    std::vector<cv::Point2f> corners;
    cv::goodFeaturesToTrack(target, corners, 4000, 0.05, std::max(target.cols / 150, 5), both, 7);
    if (corners.empty()) return {};
    std::vector<cv::Point2f> there;
    std::vector<cv::Point2f> back;
    std::vector<std::uint8_t> went;
    std::vector<std::uint8_t> came;
    std::vector<float> errors;
    cv::calcOpticalFlowPyrLK(target, laid, corners, there, went, errors, window, 2);
    cv::calcOpticalFlowPyrLK(laid, target, there, back, came, errors, window, 2);
    std::vector<Tie> ties;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        if (went[index] == 0 || came[index] == 0 || cv::norm(back[index] - corners[index]) > 0.3 || errors[index] > 25)
            continue;
        ties.push_back({transformed(homography.inv() * to_full, there[index] + half_pixel),
                        transformed(to_full, corners[index] + half_pixel)});
    }
    return ties;
}

}  // namespace

std::optional<Match> match_photos(const View& from, const View& to) {
    const double pixel = std::max(1.0, static_cast<double>(std::max(to.photo.cols, to.photo.rows)) / feature_px);
    const auto rough = homography_of(matching_features(from, to), 2 * pixel);
    if (!rough) return std::nullopt;
    std::vector<Tie> ties = tracked_corners(from, to, *rough);
    return Match{homography_of(ties, pixel).value_or(*rough), std::move(ties)};
}

}  // namespace limn::prep
