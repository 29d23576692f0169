#pragma once

#include <optional>
#include <vector>

#include "prep/pictures.hpp"

namespace limn::prep {

/// A photo, and the part of it to look at. An empty mask is all of it.
struct View {
    cv::Mat photo;
    cv::Mat mask;
};

struct Match {
    /// For the largest flat part of what they show.
    cv::Matx33d homography;
    /// To a fraction of a pixel, and also off that plane.
    std::vector<Tie> ties;
};

/// Finds one photo in another, which may be from elsewhere and in other light. Nothing if they do not match.
[[nodiscard]] std::optional<Match> match_photos(const View& from, const View& to);

}  // namespace limn::prep
