#pragma once

#include "prep/scan/output_scans.hpp"

namespace limn::prep {

/// How far apart two outputs put the same point of the canvas, where they overlap.
struct OverlapGap {
    std::size_t a = 0;
    std::size_t b = 0;
    /// The median, in projector pixels.
    double gap_px = 0;
    /// Whether that is no more than the camera can tell.
    bool is_closed = true;
};

/// For each pair that overlaps, with the views and alignments in force.
[[nodiscard]] std::vector<OverlapGap> overlap_gaps(std::span<const OutputScan> outputs, Size canvas);

/// Which outputs are no longer in their place. `drifts_px` is how far off the surface's markings say that each is, in
/// its own pixels, if there are any in its light. Where they do not say, outputs that still meet each other are taken
/// to be in place, and so are all but the `suspect`. Fails if that leaves it open.
[[nodiscard]] Result<std::vector<bool>> moved_outputs(std::span<const OutputScan> outputs,
                                                      std::span<const std::optional<double>> drifts_px,
                                                      std::span<const OverlapGap> gaps,
                                                      std::optional<std::size_t> suspect);

}  // namespace limn::prep
