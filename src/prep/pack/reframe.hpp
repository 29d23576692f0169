#pragma once

#include <optional>
#include <string>
#include <vector>

#include "prep/pack/pack_folder.hpp"

namespace limn::prep {

/// How the surface has moved on the canvas, from one of a pack's photos to the next.
class Reframing {
public:
    /// Slow, since it finds one photo in the other.
    Reframing(const cv::Mat& old_photo, const cv::Mat& new_photo);

    /// Gives the draft a moved copy of the folder's depth map, if it needs one. Returns what to tell the user.
    [[nodiscard]] std::vector<std::string> move_depth(const PackFolder& folder, Draft& draft) const;
    /// The keep-out is in force on live at once, and a new pack only after a promote, so it is never moved.
    [[nodiscard]] std::optional<std::string> keep_out_warning() const;

private:
    cv::Size size_;
    bool is_matched_ = false;
    /// A plain scaling if the photos do not match.
    cv::Matx33d old_to_new_;
    /// Of the corner that moves most, in the new photo's pixels. It is 0 if that is too little to measure.
    double moved_px_ = 0;
};

}  // namespace limn::prep
