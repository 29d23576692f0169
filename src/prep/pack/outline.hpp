#pragma once

#include "prep/pack/strokes.hpp"

/// A region's outline is the shapes that it was drawn with. It is the layer's `outline` in the manifest.
namespace limn::prep {

/// Empty unless the region has an outline that draws its mask. Another program may have changed the mask.
[[nodiscard]] std::vector<Stroke> outline_of(const Region& region, const PackFolder& folder);
/// Notes the strokes that drew the region's mask, if they are all shapes.
void set_outline(Region& region, const std::vector<Stroke>& strokes);
/// As a list of the protocol's `Stroke`. The strokes must all be shapes.
[[nodiscard]] nlohmann::json outline_json(const std::vector<Stroke>& strokes);

}  // namespace limn::prep
