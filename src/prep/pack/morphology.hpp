#pragma once

#include "prep/pack/patch.hpp"

/// Changes to the edge of a mask. Soft edges and shades of grey survive them. The border of the canvas is no edge,
/// since the surface goes on past it.
namespace limn::prep {

[[nodiscard]] Patch grown(const Patch& mask, double pixels, Size canvas);
[[nodiscard]] Patch eroded(const Patch& mask, double pixels, Size canvas);
/// A hard edge becomes a slope that is `pixels` wide, with its middle where the edge was.
[[nodiscard]] Patch feathered(const Patch& mask, double pixels, Size canvas);
/// Whatever is darker than all that surrounds it becomes as bright as that.
[[nodiscard]] Patch without_holes(const Patch& mask);

}  // namespace limn::prep
