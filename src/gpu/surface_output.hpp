#pragma once

#include <atomic>
#include <memory>

#include "gpu/output.hpp"

namespace limn::gpu {

/// A window's swapchain. The window's own thread keeps it told of the size, since the drawing thread must not ask.
class SurfaceOutput final : public Output {
public:
    /// One thread can wait for only one display, so a second window must take frames as they come.
    enum class Pace : std::uint8_t { wait_for_refresh, never_wait };

    /// `source` is one of WebGPU's WGPUSurfaceSource structs. The window must outlive the result.
    [[nodiscard]] static Result<std::unique_ptr<SurfaceOutput>> create(Device& device, const WGPUChainedStruct& source,
                                                                       Pace pace);
    ~SurfaceOutput() override;

    /// Any thread. An empty size stands for a hidden window, whose swapchain may block and so is left alone.
    void set_visible_size(Size size) { visible_size_ = size; }

    [[nodiscard]] WGPUTextureFormat format() const override { return format_; }
    [[nodiscard]] Result<std::optional<Target>> acquire(Size content) override;
    void present() override;

private:
    explicit SurfaceOutput(Device& device) : device_(device) {}

    void configure(Size size);

    Device& device_;
    Handle<WGPUSurface, wgpuSurfaceRelease> surface_;
    WGPUTextureFormat format_ = WGPUTextureFormat_Undefined;
    alignas(sizeof(Size)) std::atomic<Size> visible_size_;
    WGPUPresentMode present_mode_ = WGPUPresentMode_Fifo;
    Size configured_size_;
    Handle<WGPUTexture, wgpuTextureRelease> texture_;
    TextureView view_;
};

}  // namespace limn::gpu
