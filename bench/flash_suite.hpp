#pragma once

#include <nlohmann/json_fwd.hpp>

#include "gpu/device.hpp"

namespace limn::bench {

/// What the flash limit adds to a 1080p frame, while it only watches and while it flattens the whole picture.
[[nodiscard]] Result<nlohmann::json> bench_flash_limit(gpu::Device& device, bool quiet);

}  // namespace limn::bench
