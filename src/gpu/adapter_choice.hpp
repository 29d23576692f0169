#pragma once

#include "gpu/device.hpp"

namespace limn::gpu {

/// Names the GPU for each device that is opened with no name, in this process and in those that it starts.
inline constexpr const char* gpu_variable = "LIMN_GPU";

struct FoundAdapter {
    Adapter facts;
    Handle<WGPUAdapter, wgpuAdapterRelease> raw;
};

/// The fastest GPU that has the name and can present to the window.
[[nodiscard]] Result<FoundAdapter> choose_adapter(WGPUInstance instance, const AdapterChoice& choice);

}  // namespace limn::gpu
