#include "prep/pack/depth_file.hpp"

#include <opencv2/imgproc.hpp>

#include "base/limits.hpp"

namespace limn::prep {
namespace {

bool is_in_colours(const cv::Mat& rgb) {
    // A grey picture may have a slight tint from its compression.
    constexpr double max_mean_tint = 4;
    cv::Mat grey;
    cv::cvtColor(grey_of(rgb), grey, cv::COLOR_GRAY2RGB);
    return cv::norm(rgb, grey, cv::NORM_L1) > max_mean_tint * 3 * static_cast<double>(rgb.total());
}

}  // namespace

Result<cv::Mat> read_depth_map(const Path& file, Size canvas) {
    const surface::MapFile map{.origin = file.string(), .bytes = LIMN_TRY(read_file(file, limits::image_file_bytes))};
    if (is_in_colours(to_rgb(LIMN_TRY(map.decode(PictureUse::mask, canvas)).image)))
        return fail(Code::invalid, "{}: is in colours; a depth map is grey, with black far and white near", map.origin);
    return decode_depth_map(map, canvas);
}

Result<cv::Mat> decode_depth_map(const surface::MapFile& map, Size canvas) {
    surface::FloatImage read = LIMN_TRY(surface::read_depth_file(map, canvas));
    cv::Mat depth;
    cv::Mat(to_cv(read.size), CV_32F, read.values.data()).convertTo(depth, CV_16U, 65535);
    return depth;
}

}  // namespace limn::prep
