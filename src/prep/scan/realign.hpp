#pragma once

#include "prep/scan/field_fit.hpp"
#include "prep/scan/stored_scan.hpp"

namespace limn::prep {

/// How well the smooth field that realign() relies on can follow this scan.
[[nodiscard]] Result<ScanQuality> smooth_fit_quality(const Scan& scan, const warp::Warp& warp);

struct Realignment {
    FittedAlignment fitted;
    /// RMS. How far the light is from its place with the `current` warp, in projector pixels.
    double moved_px = 0;
    /// How far the camera has moved, as an RMS in camera pixels.
    double camera_moved_px = 0;
};

/// The alignment that puts the light back where it was. The camera's own move is found from the surface's markings,
/// unless it `is_same_camera` position.
[[nodiscard]] Result<Realignment> realign(const StoredScan& stored, const Scan& now, const warp::Warp& current,
                                          bool is_same_camera);

/// The error for a projector that was aimed somewhere else.
[[nodiscard]] std::unexpected<Error> light_has_left();

}  // namespace limn::prep
