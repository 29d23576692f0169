#pragma once

#include <variant>
#include <vector>

#include "base/error.hpp"
#include "gpu/handle.hpp"

namespace limn::gpu {

using Surface = Handle<WGPUSurface, wgpuSurfaceRelease>;

/// A native window, as WebGPU knows it.
class SurfaceSource {
public:
    /// `chain` begins WebGPU's struct for an Xlib window, a Wayland surface or a Metal layer, which is copied.
    SurfaceSource(const WGPUChainedStruct& chain);

    /// An error if no driver on this machine knows this kind of window. wgpu would abort in make_surface.
    [[nodiscard]] Result<> check_driver() const;
    /// The window must outlive the result.
    [[nodiscard]] Surface make_surface(WGPUInstance instance) const;

private:
    std::variant<WGPUSurfaceSourceXlibWindow, WGPUSurfaceSourceWaylandSurface, WGPUSurfaceSourceMetalLayer> native_;
};

/// How a GPU can present to a surface. Both lists are empty if it cannot, or if the window is gone.
struct SurfaceCapabilities {
    std::vector<WGPUTextureFormat> formats;
    std::vector<WGPUPresentMode> present_modes;

    [[nodiscard]] static SurfaceCapabilities of(const Surface& surface, WGPUAdapter adapter);
};

}  // namespace limn::gpu
