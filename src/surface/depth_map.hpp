#pragma once

#include <optional>

#include "formats/report.hpp"
#include "surface/float_image.hpp"
#include "surface/pack.hpp"

namespace limn::surface {

/// The depth of a surface with no depth map. It leaves room for relief both ways.
inline constexpr float flat_depth = 0.5F;
/// From a depth of 0 to one of 1 is this share of the canvas's shorter side. It sets how steep a slope is.
inline constexpr float depth_range = 0.25F;

/// A pack's depth map alone, from 0 far to 1 near, at the canvas's size.
[[nodiscard]] Result<FloatImage> read_depth_file(const MapFile& file, Size canvas);

/// From 0 far to 1 near, at the canvas's size: the pack's depth map plus each layer's relief. Nothing if the surface is
/// flat. A file that cannot be used is left out, with a warning.
[[nodiscard]] std::optional<FloatImage> depth_map(const Pack& pack, Report& report);

/// Two channels: x to the right and y down, of the unit normal. A byte is 128 plus 127 times its value.
[[nodiscard]] Image normal_map(const FloatImage& depth);

}  // namespace limn::surface
