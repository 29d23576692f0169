#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>

#include "base/clock.hpp"
#include "gpu/output.hpp"
#include "gpu/surface_source.hpp"

namespace limn::gpu {

/// A Wayland compositor's word that it is ready for a window's next frame. It gives none while the window is out of
/// sight, and a driver that waited for it would never return.
class FrameCallback {
public:
    virtual ~FrameCallback() = default;

    /// Asks for the word that follows the next present.
    virtual void request() = 0;
    /// False if the word that was asked for has still not come after `timeout`.
    [[nodiscard]] virtual bool wait(std::chrono::milliseconds timeout) = 0;
};

/// The swapchain of one window after another. The window's own thread keeps it told of the size, since the drawing
/// thread must not ask.
class SurfaceOutput final : public Output {
public:
    /// A window that must not hold up the drawing thread takes frames as they come.
    enum class Pace : std::uint8_t { wait_for_refresh, never_wait };

    /// It has no window yet. Its format suits windows like `sample`, or with none, those of any desktop.
    SurfaceOutput(Device& device, const SurfaceSource* sample, Pace pace);
    /// For one window, which must outlive the result.
    [[nodiscard]] static Result<std::unique_ptr<SurfaceOutput>> create(Device& device, const SurfaceSource& window,
                                                                       Pace pace);
    ~SurfaceOutput() override;

    /// These five are for the window's thread. A window must live until it is detached, which waits for the frame in
    /// hand.
    [[nodiscard]] Result<> attach(const SurfaceSource& window, std::unique_ptr<FrameCallback> frame_callback = {});
    void detach();
    /// An empty size stands for a hidden window, whose swapchain may block and so is left alone.
    void set_visible_size(Size size) { visible_size_ = size; }
    /// Whether the window cannot be drawn to even with a new surface.
    [[nodiscard]] bool is_lost() const { return is_lost_; }
    /// Whether the window has had its first frame.
    [[nodiscard]] bool has_presented() const { return has_presented_; }

    /// For the drawing thread, between frames. A new pace takes a new swapchain. With a `callback_timeout`, present
    /// waits no longer than that for a Wayland compositor.
    void set_pace(Pace pace, std::optional<std::chrono::nanoseconds> callback_timeout);

    [[nodiscard]] WGPUTextureFormat format() const override { return format_; }
    [[nodiscard]] Result<std::optional<Target>> acquire(Size content) override;
    void present() override;

private:
    /// False if the surface is lost.
    bool configure(Size size);
    void release_surface();

    Device& device_;
    Pace pace_;
    std::optional<std::chrono::nanoseconds> callback_timeout_;
    WGPUTextureFormat format_ = WGPUTextureFormat_BGRA8Unorm;
    alignas(sizeof(Size)) std::atomic<Size> visible_size_;
    std::atomic<bool> is_lost_ = false;
    std::atomic<bool> has_presented_ = false;

    /// Guards all that is below it. The drawing thread never waits for it, and holds it from acquire to present.
    std::mutex window_mutex_;
    std::unique_lock<std::mutex> frame_lock_;
    std::optional<SurfaceSource> window_;
    std::unique_ptr<FrameCallback> frame_callback_;
    Instant callback_asked_at_{};
    /// The last present went ahead without the callback. If it stays away for long, it is late.
    bool has_missed_callback_ = false;
    bool is_callback_late_ = false;
    Surface surface_;
    Size configured_size_;
    Pace configured_pace_ = pace_;
    Handle<WGPUTexture, wgpuTextureRelease> texture_;
    TextureView view_;
};

}  // namespace limn::gpu
