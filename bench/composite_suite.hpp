#pragma once

#include <nlohmann/json_fwd.hpp>

#include "gpu/device.hpp"
#include "platform/files.hpp"

/// Each gives its figures as JSON and, unless it is quiet, prints them as a table.
namespace limn::bench {

[[nodiscard]] Result<nlohmann::json> bench_scene(gpu::Device& device, const Path& scene, bool quiet);
[[nodiscard]] Result<nlohmann::json> bench_composites(gpu::Device& device, bool quiet);
[[nodiscard]] Result<nlohmann::json> bench_sizes(gpu::Device& device, bool quiet);
[[nodiscard]] Result<nlohmann::json> bench_mask_memory(gpu::Device& device, bool quiet);

}  // namespace limn::bench
