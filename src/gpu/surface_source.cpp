#include "gpu/surface_source.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>

namespace limn::gpu {
namespace {

/// Asks the Vulkan loader that wgpu has opened, since wgpu does not tell.
bool has_vulkan_extension(std::string_view name) {
    /// VkExtensionProperties.
    struct Extension {
        std::array<char, 256> name;
        std::uint32_t version;
    };
    using Enumerate = int (*)(const char* layer, std::uint32_t* count, Extension* extensions);
    const std::unique_ptr<void, Releaser<::dlclose>> loader(::dlopen("libvulkan.so.1", RTLD_LAZY | RTLD_NOLOAD));
    if (!loader) return false;
    const auto enumerate = reinterpret_cast<Enumerate>(::dlsym(loader.get(), "vkEnumerateInstanceExtensionProperties"));
    std::vector<Extension> extensions(256);
    auto count = static_cast<std::uint32_t>(extensions.size());
    enumerate(nullptr, &count, extensions.data());
    return std::ranges::any_of(extensions, [&](const Extension& each) { return each.name.data() == name; });
}

}  // namespace

SurfaceSource::SurfaceSource(const WGPUChainedStruct& chain) {
    if (chain.sType == WGPUSType_SurfaceSourceXlibWindow) {
        native_ = reinterpret_cast<const WGPUSurfaceSourceXlibWindow&>(chain);
    } else if (chain.sType == WGPUSType_SurfaceSourceWaylandSurface) {
        native_ = reinterpret_cast<const WGPUSurfaceSourceWaylandSurface&>(chain);
    } else {
        native_ = reinterpret_cast<const WGPUSurfaceSourceMetalLayer&>(chain);
    }
}

Result<> SurfaceSource::check_driver() const {
    if (std::holds_alternative<WGPUSurfaceSourceWaylandSurface>(native_)) {
        static const bool has_wayland = has_vulkan_extension("VK_KHR_wayland_surface");
        if (!has_wayland) {
            return fail(Code::gpu,
                        "no Vulkan driver here can draw under Wayland; install the GPU's own, or set "
                        "SDL_VIDEO_DRIVER=x11 to use Xwayland");
        }
    } else if (std::holds_alternative<WGPUSurfaceSourceXlibWindow>(native_)) {
        static const bool has_xlib = has_vulkan_extension("VK_KHR_xlib_surface");
        if (!has_xlib) return fail(Code::gpu, "no Vulkan driver here can draw under X11; install the GPU's own");
    }
    return {};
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
