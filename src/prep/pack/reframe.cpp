#include "prep/pack/reframe.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "prep/photo/match.hpp"

namespace limn::prep {
namespace {

/// Of the canvas's longer side. A match is no more exact than this, and each resampling would blur the depth.
constexpr double min_move_share = 0.001;

/// How far the corner of the old canvas that moves most is from the same corner of the new one, in the new pixels.
double largest_move_px(const cv::Matx33d& old_to_new, cv::Size old_size, cv::Size new_size) {
    double largest = 0;
    for (const cv::Point2f share : {cv::Point2f(0, 0), cv::Point2f(1, 0), cv::Point2f(1, 1), cv::Point2f(0, 1)}) {
        const cv::Point2f moved = transformed(old_to_new * scaling({1, 1}, old_size), share);
        largest = std::max(largest, cv::norm(moved - transformed(scaling({1, 1}, new_size), share)));
    }
    return largest;
}

}  // namespace

std::vector<std::string> reframe(Draft& draft, const PackFolder& folder, bool has_keep_out) {
    if (draft.photo.empty()) return {};
    const cv::Mat depth = folder.depth();
    if (depth.empty() && !has_keep_out) return {};
    const cv::Mat old_photo = folder.photo();
    if (old_photo.empty()) return {};

    std::vector<std::string> warnings;
    const auto match = match_photos({old_photo}, {draft.photo});
    if (!match) {
        const auto doubt = [&](std::string_view what) {
            warnings.push_back(
                fmt::format("The new photo does not match the old one, so the {} may not fit it. Check it.", what));
        };
        if (!depth.empty()) doubt("depth map");
        if (has_keep_out) doubt("keep-out");
        return warnings;
    }

    const cv::Size size = draft.photo.size();
    const double moved_px = largest_move_px(match->homography, old_photo.size(), size);
    const bool has_moved = moved_px > std::max(min_move_share * std::max(size.width, size.height), 1.0);
    // A black border would be a cliff, which a lamp would light.
    if (!depth.empty() && (has_moved || size != depth.size()))
        draft.depth = warped(depth, match->homography, size, cv::BORDER_REPLICATE);
    // The keep-out is in force on live at once, and the new pack only after a promote, so it must not move by itself.
    if (has_keep_out && has_moved) {
        warnings.push_back(fmt::format(
            "The surface has moved by up to {:.0f} px on the canvas, and the keep-out has not. Paint it again where "
            "it no longer covers what must stay dark.",
            moved_px));
    }
    return warnings;
}

}  // namespace limn::prep
