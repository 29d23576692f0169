#pragma once

#include <optional>

#include "formats/image.hpp"
#include "project/output_settings.hpp"
#include "render/plan.hpp"

namespace limn::playout {

struct StillOptions {
    double seconds = 0;
    /// By default, the pack's.
    std::optional<Size> size;
    warp::Pattern pattern = warp::Pattern::none;
    /// The synthetic beat in place of silence.
    bool idle_beat = false;
};

/// What the projector gets at one moment of a show that has played from time 0.
[[nodiscard]] Result<Image> render_still(gpu::Device& device, const render::Plan& plan,
                                         const project::OutputSettings& output_settings, const StillOptions& options);

}  // namespace limn::playout
