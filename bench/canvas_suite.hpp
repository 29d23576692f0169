#pragma once

#include <nlohmann/json_fwd.hpp>

#include "gpu/device.hpp"

namespace limn::bench {

/// 1024 regions on the widest canvas: the bytes of their masks, and the times to load and to draw them.
[[nodiscard]] Result<nlohmann::json> bench_wide_canvas(gpu::Device& device, bool quiet);

}  // namespace limn::bench
