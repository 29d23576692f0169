#pragma once

#include "prep/scan/stored_scan.hpp"

namespace limn::prep {

/// How well a scan could be followed.
struct ScanQuality {
    /// RMS, in the pixels of the picture that was fitted to.
    double residual_px = 0;
    /// The share of the measured places that were passed over.
    double stray_share = 0;
    /// Where it was measured, and how far off each place is.
    cv::Mat picture;
    /// Whether that is good enough to align by.
    bool is_close = true;
};

/// How well the smooth field that realign() relies on can follow this scan.
[[nodiscard]] Result<ScanQuality> smooth_fit_quality(const Scan& scan, const warp::Warp& warp);

struct Realignment {
    warp::Alignment alignment;
    ScanQuality quality;
    /// RMS. How far the light is from its place with the `current` warp, in projector pixels.
    double moved_px = 0;
    /// How far the camera has moved, as an RMS in camera pixels.
    double camera_moved_px = 0;
};

/// The alignment that puts the light back where it was. The camera's own move is found from the surface's markings,
/// unless it `is_same_camera` position.
[[nodiscard]] Result<Realignment> realign(const StoredScan& stored, const Scan& now, const warp::Warp& current,
                                          bool is_same_camera);

}  // namespace limn::prep
