#include "prep/photo/rectify.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "base/limits.hpp"
#include "platform/log.hpp"
#include "prep/photo/match.hpp"

namespace limn::prep {
namespace {

Quad scaled(Quad shares, cv::Size size) {
    for (cv::Point2f& corner : shares) corner = transformed(scaling({1, 1}, size), corner);
    return shares;
}

Result<Quad> corners_in(const cv::Mat& lit, const std::optional<Quad>& given) {
    if (!given) {
        log::info("finding the lit area");
        return find_lit_area(lit);
    }
    const bool are_shares =
        std::ranges::all_of(*given, [](cv::Point2f corner) { return std::max(corner.x, corner.y) <= 2; });
    const Quad corners = are_shares ? scaled(*given, lit.size()) : *given;
    if (!is_frame(corners))
        return fail(Code::invalid_params,
                    "the corners cross, or lie on one line; give them clockwise from the top left");
    std::vector<cv::Point2f> shown;
    if (cv::intersectConvexConvex(corners, scaled(whole_photo, lit.size()), shown) < cv::contourArea(corners) / 2)
        return fail(Code::invalid_params, "is {}x{} when upright, and the corners are mostly outside it", lit.cols,
                    lit.rows);
    return corners;
}

cv::Mat with_frame_drawn(const cv::Mat& photo, const Quad& corners) {
    cv::Mat small = shrunk(photo, 1000).clone();
    std::vector<cv::Point> outline;
    for (const cv::Point2f corner : corners)
        outline.emplace_back(transformed(scaling(photo.size(), small.size()), corner));
    cv::polylines(small, outline, true, {255, 60, 200}, 1, cv::LINE_AA);
    return small;
}

/// A photo that has more pixels than the frame is shrunk first, or its grain would alias.
cv::Mat in_frame(const cv::Mat& photo, const cv::Matx33d& to_frame, cv::Size size) {
    Quad corners = scaled(whole_photo, size);
    for (cv::Point2f& corner : corners) corner = transformed(to_frame.inv(), corner);
    const double zoom = 1.3 * std::sqrt(size.area() / cv::contourArea(corners));
    const cv::Mat small = shrunk(photo, cvRound(std::min(zoom, 1.0) * std::max(photo.cols, photo.rows)));
    return warped(small, to_frame * scaling(small.size(), photo.size()), size);
}

}  // namespace

Result<Rectified> rectify(const PhotoSet& photos) {
    const cv::Mat lit = LIMN_TRY(read_photo(photos.lit));
    const cv::Mat day = photos.day ? LIMN_TRY(read_photo(*photos.day)) : cv::Mat();
    Rectified result;
    result.corners = LIMN_TRY(corners_in(lit, photos.corners).transform_error([&](const Error& error) {
        return error.within(photos.lit.string());
    }));
    const cv::Size size = to_cv(photos.size.value_or(
        photos.corners == whole_photo ? within_side_limit(size_of(lit), limits::canvas_side_px) : Size{1920, 1080}));
    const cv::Matx33d to_frame = cv::getPerspectiveTransform(result.corners, scaled(whole_photo, size));
    result.lit = photos.corners == whole_photo ? scaled_to(lit, size) : in_frame(lit, to_frame, size);
    result.photo = result.lit.clone();
    result.framed = with_frame_drawn(lit, result.corners);
    if (!photos.day) return result;

    log::info("aligning the daylight photo");
    cv::Mat inside = cv::Mat::zeros(lit.size(), CV_8U);
    cv::fillConvexPoly(inside, std::vector<cv::Point>(result.corners.begin(), result.corners.end()), 255);
    const auto match = match_photos({day}, {lit, inside});
    if (!match)
        return fail(Code::photos_differ,
                    "{}: does not match the lit area of {}; take both from the same place, with the same surface in "
                    "view, or leave out --day",
                    photos.day->string(), photos.lit.string());
    result.day_to_lit = match->homography;
    const cv::Matx33d day_to_frame = to_frame * match->homography;
    in_frame(day, day_to_frame, size)
        .copyTo(result.photo, in_frame(cv::Mat(day.size(), CV_8U, 255), day_to_frame, size) == 255);
    return result;
}

}  // namespace limn::prep
