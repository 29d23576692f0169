#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "prep/pictures.hpp"
#include "warp/output_layout.hpp"
#include "warp/scan_pattern.hpp"

namespace limn::prep {

/// What a scan needs to know of one of the engine's outputs.
struct OutputSetup {
    /// The canvas uv that the output shows at a point of its frame, as if its view had no edge.
    [[nodiscard]] Uv canvas_uv(cv::Point2f pixel) const;
    /// The share of the projector's white that it gives for a level from 0 to 255.
    [[nodiscard]] double light_of(int level) const;

    std::string id;
    Size size;
    warp::View view;
    warp::Warp warp;
    /// What its `fit` scales the view by.
    Uv fit_scale{1, 1};
    /// With none, the projector has the sRGB curve.
    std::optional<double> gamma;
};

/// The flat fields that outputs are compared by, from the brightest down.
inline constexpr std::array<std::uint8_t, 6> scan_levels{255, 208, 168, 128, 96, 64};

/// One picture of a scan. All other outputs are dark.
struct ScanStep {
    std::size_t output = 0;
    warp::ScanPattern pattern;
};

/// One output has its scan_sequence() alone. Of several, each has its sequence and then the greys of `scan_levels`.
/// Black and the first one's white follow, which show whether the camera has stayed where it was.
[[nodiscard]] std::vector<ScanStep> scan_steps(std::span<const OutputSetup> outputs);

}  // namespace limn::prep
