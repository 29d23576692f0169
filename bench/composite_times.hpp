#pragma once

#include <cstddef>

#include "render/plan.hpp"

namespace limn::bench {

/// Medians of the wall time to record and draw one composite, with its clear.
struct CompositeTimes {
    double limn_ms = 0;
    double full_canvas_ms = 0;
    double scissor_ms = 0;
    /// The clear, and for each binding a full-canvas draw times the share of the canvas that its regions cover.
    double floor_ms = 0;
    std::size_t mask_bytes = 0;
};

enum class Baselines : std::uint8_t { all, floor_only };

[[nodiscard]] Result<CompositeTimes> time_composite(gpu::Device& device, const render::Plan& plan,
                                                    Baselines baselines = Baselines::all);

}  // namespace limn::bench
