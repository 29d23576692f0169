#pragma once

#include "prep/scan/markings.hpp"
#include "prep/scan/output_scans.hpp"

namespace limn::prep {

/// All that the outputs light, as if one even projector lit it. Reflections are left out.
[[nodiscard]] Result<LitPhoto> joined_photo(std::span<const OutputScan> outputs);

/// The same picture on a canvas. It is black where it is not lit.
[[nodiscard]] LitPhoto on_canvas(const LitPhoto& seen, const SmoothMap& camera_to_canvas, Size canvas);

}  // namespace limn::prep
