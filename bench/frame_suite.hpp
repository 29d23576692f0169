#pragma once

#include <nlohmann/json_fwd.hpp>

#include "render/plan.hpp"

namespace limn::bench {

/// Plays a plan, and gives the render thread's median `cpu_ms`, its `allocations`, and how many `composites` it drew in
/// how many `frames`. The show's clock goes at 60 Hz, however long the GPU takes.
[[nodiscard]] Result<nlohmann::json> measure_frames(gpu::Device& device,
                                                    const std::shared_ptr<const render::Plan>& plan);

/// What a frame costs the render thread: its CPU time and its allocations. Unless quiet, it prints them too.
[[nodiscard]] Result<nlohmann::json> bench_frames(gpu::Device& device, bool quiet);

}  // namespace limn::bench
