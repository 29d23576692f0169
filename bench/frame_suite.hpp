#pragma once

#include <nlohmann/json_fwd.hpp>

#include "gpu/device.hpp"

namespace limn::bench {

/// What a frame costs the render thread: its CPU time and its allocations. Unless quiet, it prints them too.
[[nodiscard]] Result<nlohmann::json> bench_frames(gpu::Device& device, bool quiet);

}  // namespace limn::bench
