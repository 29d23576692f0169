#include "prep/scan/markings.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "platform/log.hpp"
#include "prep/photo/match.hpp"

namespace limn::prep {
namespace {

/// Inside the light's outline, which moves with the projector and so says nothing of the camera.
View markings_of(const LitPhoto& seen) {
    const int reach = std::max(seen.lit.cols / 60, 5);
    cv::Mat inside;
    cv::morphologyEx(seen.lit, inside, cv::MORPH_CLOSE, cv::getStructuringElement(cv::MORPH_RECT, {reach, reach}));
    std::vector<std::vector<cv::Point>> outlines;
    cv::findContours(inside, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    cv::drawContours(inside, outlines, -1, 255, cv::FILLED);
    cv::erode(inside, inside, cv::getStructuringElement(cv::MORPH_RECT, {reach / 2, reach / 2}));
    return {seen.photo, inside};
}

}  // namespace

std::vector<Tie> matching_markings(const LitPhoto& now, const LitPhoto& stored) {
    log::info("finding where the camera stands now");
    return match_photos(markings_of(now), markings_of(stored)).value_or(Match{}).ties;
}

}  // namespace limn::prep
