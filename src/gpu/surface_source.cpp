#include "gpu/surface_source.hpp"

namespace limn::gpu {

SurfaceSource::SurfaceSource(const WGPUChainedStruct& chain) {
    if (chain.sType == WGPUSType_SurfaceSourceXlibWindow) {
        native_ = reinterpret_cast<const WGPUSurfaceSourceXlibWindow&>(chain);
    } else if (chain.sType == WGPUSType_SurfaceSourceWaylandSurface) {
        native_ = reinterpret_cast<const WGPUSurfaceSourceWaylandSurface&>(chain);
    } else {
        native_ = reinterpret_cast<const WGPUSurfaceSourceMetalLayer&>(chain);
    }
}

Surface SurfaceSource::make_surface(WGPUInstance instance) const {
    const WGPUSurfaceDescriptor descriptor{
        .nextInChain = std::visit([](const auto& native) { return &native.chain; }, native_),
        .label = to_wgpu("window")};
    return Surface(wgpuInstanceCreateSurface(instance, &descriptor));
}

SurfaceCapabilities SurfaceCapabilities::of(const Surface& surface, WGPUAdapter adapter) {
    WGPUSurfaceCapabilities raw{};
    wgpuSurfaceGetCapabilities(surface.get(), adapter, &raw);
    SurfaceCapabilities capabilities;
    capabilities.formats.assign(raw.formats, raw.formats + raw.formatCount);
    capabilities.present_modes.assign(raw.presentModes, raw.presentModes + raw.presentModeCount);
    wgpuSurfaceCapabilitiesFreeMembers(raw);
    return capabilities;
}

}  // namespace limn::gpu
