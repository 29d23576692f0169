#pragma once

#include <nlohmann/json_fwd.hpp>

#include "gpu/device.hpp"

namespace limn::bench {

/// The screensaver's GPU and CPU time at 4K, and its memory over many frames. Unless `quiet`, it also prints them.
[[nodiscard]] Result<nlohmann::json> bench_saver(gpu::Device& device, bool quiet);

}  // namespace limn::bench
