#include "prep/pack/reframe.hpp"

#include <algorithm>

#include "prep/photo/match.hpp"

namespace limn::prep {
namespace {

/// Of the canvas's longer side. A match is no more exact than this, and each resampling would blur the depth.
constexpr double min_move_share = 0.001;
/// A depth map that covers less of the new canvas than this is worth a warning.
constexpr double min_covered_share = 0.9;

std::string mismatch_warning(std::string_view what) {
    return fmt::format("The new photo does not match the old one, so the {} may not fit it. Check it.", what);
}

}  // namespace

Reframing::Reframing(const cv::Mat& old_photo, const cv::Mat& new_photo) : size_(new_photo.size()) {
    const auto match = match_photos({old_photo}, {new_photo});
    is_matched_ = match.has_value();
    old_to_new_ = match ? match->homography : scaling(old_photo.size(), size_);
    for (const cv::Point2f corner : {cv::Point2f(0, 0), cv::Point2f(1, 0), cv::Point2f(1, 1), cv::Point2f(0, 1)}) {
        const cv::Point2f moved = transformed(old_to_new_ * scaling({1, 1}, old_photo.size()), corner);
        moved_px_ = std::max(moved_px_, cv::norm(moved - transformed(scaling({1, 1}, size_), corner)));
    }
    if (moved_px_ < std::max(min_move_share * std::max(size_.width, size_.height), 1.0)) moved_px_ = 0;
}

std::vector<std::string> Reframing::move_depth(const PackFolder& folder, Draft& draft) const {
    const Result<cv::Mat> depth = folder.depth();
    if (!depth) return {"The depth map is not moved with the surface: " + depth.error().message};
    if (depth->empty()) return {};
    // A black border would be a cliff, which a lamp would light.
    if (moved_px_ > 0 || !has_shape_of(size_of(*depth), draft.size))
        draft.depth = warped(*depth, old_to_new_, size_, cv::BORDER_REPLICATE);
    if (!is_matched_) return {mismatch_warning("depth map")};
    if (draft.depth.empty()) return {};

    std::vector<std::string> warnings{"A copy of the depth map is fitted to the new photo, and used in its place."};
    const double covered = cv::mean(warped(cv::Mat(depth->size(), CV_8U, 255), old_to_new_, size_))[0] / 255;
    if (covered < min_covered_share) {
        warnings.push_back(fmt::format(
            "The depth map covers only {:.0f}% of the new canvas, and its border fills the rest.", 100 * covered));
    }
    return warnings;
}

std::optional<std::string> Reframing::keep_out_warning() const {
    if (!is_matched_) return mismatch_warning("keep-out");
    if (moved_px_ == 0) return std::nullopt;
    return fmt::format(
        "The surface has moved by up to {:.0f} px on the canvas, and the keep-out has not. Paint it again where it no "
        "longer covers what must stay dark.",
        moved_px_);
}

}  // namespace limn::prep
