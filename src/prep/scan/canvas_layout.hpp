#pragma once

#include "prep/scan/field_fit.hpp"
#include "prep/scan/output_scans.hpp"

namespace limn::prep {

/// Where the canvas lies in the camera's picture.
struct ScannedCanvas {
    Size size;
    /// From the camera's pixels to the canvas's.
    SmoothMap from_camera;
};

/// A canvas that just holds all the light, with pixels as fine as the finest projector's. It is level, and as the
/// projectors see the surface on average, unless it `has_camera_view`.
[[nodiscard]] Result<ScannedCanvas> new_canvas(std::span<const OutputScan> outputs, bool has_camera_view);

/// The canvas as the `kept` outputs show it now. It goes on straight past their light.
[[nodiscard]] Result<ScannedCanvas> kept_canvas(std::span<const OutputScan> outputs, std::span<const std::size_t> kept,
                                                Size size);

/// The view that holds all of an output's light.
[[nodiscard]] Result<warp::View> view_on(const ScannedCanvas& canvas, const OutputScan& output);

/// The alignment with which an output shows `view`. Each tie runs from its pixels to those of the canvas.
[[nodiscard]] Result<FittedAlignment> alignment_for(const OutputScan& output, std::vector<Tie> ties, Size canvas,
                                                    const warp::View& view);

}  // namespace limn::prep
