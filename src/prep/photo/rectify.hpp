#pragma once

#include <optional>

#include "prep/photo/lit_area.hpp"

namespace limn::prep {

struct PhotoSet {
    /// A photo that was taken with the projector showing white.
    Path lit;
    /// A photo of the same surface in better light.
    std::optional<Path> day;
    /// Of the projector's frame in the upright `lit`: in pixels, or in shares of its size if none is over 2.
    std::optional<Quad> corners;
    /// With none, 1920x1080, or the photo's if that is all of it.
    std::optional<Size> size;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): a point cannot throw.
inline const Quad whole_photo{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

/// The surface, in the projector's frame.
struct Rectified {
    /// The daylight photo if there is one, or else the lit photo.
    cv::Mat photo;
    cv::Mat lit;
    /// In the lit photo's pixels.
    Quad corners;
    std::optional<cv::Matx33d> day_to_lit;
    /// The lit photo, small, with the frame drawn on it.
    cv::Mat framed;
};

[[nodiscard]] Result<Rectified> rectify(const PhotoSet& photos);

}  // namespace limn::prep
