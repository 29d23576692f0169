#pragma once

#include <nlohmann/json_fwd.hpp>

#include "gpu/device.hpp"

namespace limn::bench {

/// What 32 full universes of LED strips add to the render thread, the GPU and the control thread.
[[nodiscard]] Result<nlohmann::json> bench_fixtures(gpu::Device& device, bool quiet);

}  // namespace limn::bench
