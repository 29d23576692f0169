#pragma once

#include <nlohmann/json_fwd.hpp>

#include "gpu/device.hpp"
#include "platform/files.hpp"

namespace limn::bench {

/// What `detail` adds to the noise, and what each effect that reads the surface, each text effect and each starter look
/// costs. `effects` is a folder of more effects, which need not exist.
[[nodiscard]] Result<nlohmann::json> bench_surface_effects(gpu::Device& device, const Path& effects, bool quiet);

/// The time that all the maps of a 4K pack add to building a plan, and their GPU memory.
[[nodiscard]] Result<nlohmann::json> bench_surface_maps(gpu::Device& device, bool quiet);

}  // namespace limn::bench
