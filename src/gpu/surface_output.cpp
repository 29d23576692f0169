#include "gpu/surface_output.hpp"

#include <algorithm>
#include <span>

namespace limn::gpu {

Result<std::unique_ptr<SurfaceOutput>> SurfaceOutput::create(Device& device, const WGPUChainedStruct& source,
                                                             Pace pace) {
    std::unique_ptr<SurfaceOutput> output(new SurfaceOutput(device));
    const WGPUSurfaceDescriptor descriptor{.nextInChain = &source, .label = to_wgpu("window")};
    output->surface_.reset(wgpuInstanceCreateSurface(device.instance(), &descriptor));

    WGPUSurfaceCapabilities capabilities{};
    wgpuSurfaceGetCapabilities(output->surface_.get(), device.raw_adapter(), &capabilities);
    // Plain formats first: the final pass then encodes sRGB itself, and a window gets the bytes of a still.
    for (const auto format : {WGPUTextureFormat_BGRA8Unorm, WGPUTextureFormat_RGBA8Unorm,
                              WGPUTextureFormat_BGRA8UnormSrgb, WGPUTextureFormat_RGBA8UnormSrgb}) {
        if (std::ranges::contains(std::span(capabilities.formats, capabilities.formatCount), format)) {
            output->format_ = format;
            break;
        }
    }
    for (const auto mode : {WGPUPresentMode_Immediate, WGPUPresentMode_Mailbox}) {
        const bool is_offered =
            std::ranges::contains(std::span(capabilities.presentModes, capabilities.presentModeCount), mode);
        if (pace == Pace::never_wait && is_offered) output->present_mode_ = mode;
    }
    wgpuSurfaceCapabilitiesFreeMembers(capabilities);
    if (output->format_ == WGPUTextureFormat_Undefined) {
        return fail(Code::gpu, "{} cannot draw to this display", device.adapter().name);
    }
    return output;
}

SurfaceOutput::~SurfaceOutput() {
    device_.wait();
}

void SurfaceOutput::configure(Size size) {
    const WGPUSurfaceConfiguration configuration{.device = device_.get(),
                                                 .format = format_,
                                                 .usage = WGPUTextureUsage_RenderAttachment,
                                                 .width = static_cast<std::uint32_t>(size.width),
                                                 .height = static_cast<std::uint32_t>(size.height),
                                                 .alphaMode = WGPUCompositeAlphaMode_Auto,
                                                 .presentMode = present_mode_};
    const auto held = device_.hold_submissions();
    wgpuSurfaceConfigure(surface_.get(), &configuration);
    configured_size_ = size;
}

Result<std::optional<Target>> SurfaceOutput::acquire(Size /*content*/) {
    // wgpu aborts on a swapchain that is larger than a texture may be.
    const Size size = Rect::covering(visible_size_).clipped({0, 0, limits::side_px, limits::side_px}).size();
    if (size.area() == 0) return std::nullopt;
    if (size != configured_size_) configure(size);

    WGPUSurfaceTexture next{};
    wgpuSurfaceGetCurrentTexture(surface_.get(), &next);
    texture_.reset(next.texture);
    if (next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal ||
        next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
        view_.reset(wgpuTextureCreateView(texture_.get(), nullptr));
        return Target{.view = view_.get(), .size = size};
    }
    texture_.reset();
    if (next.status != WGPUSurfaceGetCurrentTextureStatus_Timeout) configured_size_ = {};
    return std::nullopt;
}

void SurfaceOutput::present() {
    wgpuSurfacePresent(surface_.get());
    view_.reset();
    texture_.reset();
}

}  // namespace limn::gpu
