#pragma once

#include "gpu/resources.hpp"
#include "warp/output_layout.hpp"

namespace limn::playout {

/// An output's id in white on black, in the shape of its view. Not for the render thread.
[[nodiscard]] Result<gpu::Texture> make_name_card(gpu::Device& device, const warp::PlacedOutput& output, Size canvas);

}  // namespace limn::playout
