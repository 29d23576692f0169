#pragma once

#include "prep/scan/smooth_map.hpp"
#include "warp/alignment.hpp"

namespace limn::prep {

[[nodiscard]] inline Uv uv_of(cv::Point2f point, Size size) {
    return {1.0 * point.x / size.width, 1.0 * point.y / size.height};
}

[[nodiscard]] inline cv::Point2f point_of(Uv uv, Size size) {
    return cv::Point2d(uv.u * size.width, uv.v * size.height);
}

/// A smooth map with as many cells as the ties can hold in place.
[[nodiscard]] Result<SmoothMap> fit_map(std::span<const Tie> ties, cv::Size domain);

/// Whether the map follows its ties well enough to align by.
[[nodiscard]] bool is_close(const SmoothMap& map);

/// How well a scan could be followed.
struct ScanQuality {
    [[nodiscard]] static ScanQuality of(const SmoothMap& map, std::span<const Tie> ties);

    /// RMS, in the pixels of the picture that was fitted to.
    double residual_px = 0;
    /// The share of the measured places that were passed over.
    double stray_share = 0;
    /// Where it was measured, and how far off each place is.
    cv::Mat picture;
    /// Whether that is good enough to align by.
    bool is_close = true;
};

struct FittedAlignment {
    warp::Alignment alignment;
    ScanQuality quality;
};

/// Corners and a field, in place of the corners, field and handles of `kept`. Each tie runs from a point of the
/// projector's frame to the point of the picture that belongs there, with both at the projector's size.
[[nodiscard]] Result<FittedAlignment> fit_alignment(std::vector<Tie> ties, Size projector, warp::Alignment kept);

}  // namespace limn::prep
