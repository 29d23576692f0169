#pragma once

#include "formats/image.hpp"
#include "text/layout.hpp"

/// Turns shaped text into pictures of one channel: how much of each pixel is covered. Any thread may call these.
namespace limn::text {

/// The layout's origin is at (x, y) in the picture, in pixels. What is off the picture is left out.
[[nodiscard]] Result<Image> rasterize(const Layout& layout, double em_px, double x, double y, Size size);

/// A picture of the ink alone, as large as fits `box`. The layout must have a glyph. It may be smaller if a great many
/// glyphs overlap, which bounds the work.
[[nodiscard]] Result<Image> rasterize_to_fit(const Layout& layout, Size box);

}  // namespace limn::text
