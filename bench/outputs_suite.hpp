#pragma once

#include <nlohmann/json_fwd.hpp>

#include "gpu/device.hpp"

namespace limn::bench {

/// Four blended 1080p outputs, against one composite of their canvas and four plain textured draws.
[[nodiscard]] Result<nlohmann::json> bench_outputs(gpu::Device& device, bool quiet);

}  // namespace limn::bench
