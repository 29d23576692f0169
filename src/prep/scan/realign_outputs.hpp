#pragma once

#include "prep/scan/canvas_layout.hpp"
#include "prep/scan/moved_outputs.hpp"
#include "prep/scan/stored_scan.hpp"

namespace limn::prep {

struct OutputRealignment {
    /// RMS. How far its light is from its place with the alignment in force, in its own pixels.
    double moved_px = 0;
    bool has_moved = false;
    /// Set if it is to be put back.
    std::optional<FittedAlignment> fitted;
};

struct OutputsRealignment {
    std::vector<OutputRealignment> outputs;
    std::vector<OverlapGap> gaps;
    /// How far the camera has moved, as an RMS in camera pixels.
    double camera_moved_px = 0;
};

/// Finds the alignments that put back the outputs that have moved, or else the `only` one. The camera's own move is
/// found from the outputs that are in place, and elsewhere from the surface's markings unless it `is_same_camera`.
[[nodiscard]] Result<OutputsRealignment> realign_outputs(const StoredCanvas& stored,
                                                         std::span<const OutputScan> outputs,
                                                         std::optional<std::size_t> only, bool is_same_camera);

}  // namespace limn::prep
