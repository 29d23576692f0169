#pragma once

#include <nlohmann/json_fwd.hpp>

#include "gpu/device.hpp"

namespace limn::bench {

/// What 10,000 keys add to a frame on the render thread, and to reading a scene. Unless quiet, these two print too.
[[nodiscard]] Result<nlohmann::json> bench_keys(gpu::Device& device, bool quiet);
/// The time from a seek on a paused design leg until a client has its picture from the preview stream.
[[nodiscard]] Result<nlohmann::json> bench_scrub(bool quiet);

}  // namespace limn::bench
