#include "prep/photo/photo_check.hpp"

#include <opencv2/imgproc.hpp>

namespace limn::prep {

Result<> check_photo(const cv::Mat& photo) {
    constexpr int min_side_px = 32;
    if (std::min(photo.cols, photo.rows) < min_side_px)
        return fail(Code::poor_photo, "the photo is only {}x{}, which is too small to cut; use a larger one",
                    photo.cols, photo.rows);
    // Shrinking averages away a sensor's noise, which would pass for detail.
    const cv::Mat small = blurred(shrunk(photo, 256), 0.7);
    double brightest = 0;
    cv::minMaxLoc(small.reshape(1), nullptr, &brightest);
    if (brightest < 12) return fail(Code::poor_photo, "the photo is dark all over; take it with a longer exposure");
    // Light that falls off across a bare wall makes no edge.
    cv::Mat edges;
    cv::morphologyEx(small, edges, cv::MORPH_GRADIENT, cv::Mat());
    double steepest = 0;
    cv::minMaxLoc(edges.reshape(1), nullptr, &steepest);
    if (steepest < 6) return fail(Code::poor_photo, "the photo is blank: it shows no edges to cut along");
    return {};
}

}  // namespace limn::prep
