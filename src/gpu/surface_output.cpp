#include "gpu/surface_output.hpp"

#include <algorithm>
#include <array>

namespace limn::gpu {
namespace {

/// The first of `preferred` that is offered, or else `usual`.
template <class Value, std::size_t N>
Value first_offered(const std::array<Value, N>& preferred, const std::vector<Value>& offered, Value usual) {
    const auto found = std::ranges::find_first_of(preferred, offered);
    return found != preferred.end() ? *found : usual;
}

}  // namespace

SurfaceOutput::SurfaceOutput(Device& device, const SurfaceSource* sample, Pace pace) : device_(device), pace_(pace) {
    if (sample == nullptr || !sample->check_driver()) return;
    // Plain formats first: the final pass then encodes sRGB itself, and a window gets the bytes of a still.
    constexpr std::array formats{WGPUTextureFormat_BGRA8Unorm, WGPUTextureFormat_RGBA8Unorm,
                                 WGPUTextureFormat_BGRA8UnormSrgb, WGPUTextureFormat_RGBA8UnormSrgb};
    const auto offered = SurfaceCapabilities::of(sample->make_surface(device.instance()), device.raw_adapter());
    format_ = first_offered(formats, offered.formats, format_);
}

Result<std::unique_ptr<SurfaceOutput>> SurfaceOutput::create(Device& device, const SurfaceSource& window, Pace pace) {
    auto output = std::make_unique<SurfaceOutput>(device, &window, pace);
    LIMN_TRY(output->attach(window));
    return output;
}

SurfaceOutput::~SurfaceOutput() {
    release_surface();
}

Result<> SurfaceOutput::attach(const SurfaceSource& window, std::unique_ptr<FrameCallback> frame_callback) {
    detach();
    LIMN_TRY(window.check_driver());
    Surface surface = window.make_surface(device_.instance());
    if (!std::ranges::contains(SurfaceCapabilities::of(surface, device_.raw_adapter()).formats, format_))
        return fail(Code::gpu, "{} cannot draw to this display", device_.adapter().name);
    const std::scoped_lock lock(window_mutex_);
    surface_ = std::move(surface);
    window_ = window;
    frame_callback_ = std::move(frame_callback);
    return {};
}

void SurfaceOutput::detach() {
    // First, so that the drawing thread does not take the lock again.
    visible_size_ = Size{};
    const std::scoped_lock lock(window_mutex_);
    release_surface();
    window_.reset();
    frame_callback_.reset();
    has_missed_callback_ = false;
    is_callback_late_ = false;
    is_lost_ = false;
    has_presented_ = false;
}

void SurfaceOutput::set_pace(Pace pace, std::optional<std::chrono::nanoseconds> callback_timeout) {
    pace_ = pace;
    callback_timeout_ = callback_timeout;
}

void SurfaceOutput::release_surface() {
    if (configured_size_.area() > 0) {
        const auto held = device_.hold_submissions();
        device_.wait();
        surface_.reset();
    }
    surface_.reset();
    configured_size_ = {};
}

bool SurfaceOutput::configure(Size size) {
    // wgpu aborts if it is asked to configure a surface that is lost.
    const auto offered = SurfaceCapabilities::of(surface_, device_.raw_adapter());
    if (!std::ranges::contains(offered.formats, format_)) return false;
    constexpr std::array without_waiting{WGPUPresentMode_Mailbox, WGPUPresentMode_Immediate};
    const bool driver_paces = pace_ == Pace::wait_for_refresh && !frame_callback_;
    const WGPUSurfaceConfiguration configuration{
        .device = device_.get(),
        .format = format_,
        .usage = WGPUTextureUsage_RenderAttachment,
        .width = static_cast<std::uint32_t>(size.width),
        .height = static_cast<std::uint32_t>(size.height),
        .alphaMode = WGPUCompositeAlphaMode_Auto,
        .presentMode = driver_paces ? WGPUPresentMode_Fifo
                                    : first_offered(without_waiting, offered.present_modes, WGPUPresentMode_Fifo)};
    const auto held = device_.hold_submissions();
    wgpuSurfaceConfigure(surface_.get(), &configuration);
    configured_size_ = size;
    configured_pace_ = pace_;
    return true;
}

Result<std::optional<Target>> SurfaceOutput::acquire(Size /*content*/) {
    // wgpu aborts on a swapchain that is larger than a texture may be.
    const Size size = Rect::covering(visible_size_).clipped({0, 0, limits::side_px, limits::side_px}).size();
    if (size.area() == 0) return std::nullopt;
    std::unique_lock lock(window_mutex_, std::try_to_lock);
    if (!lock || !window_) return std::nullopt;
    if (frame_callback_ && (pace_ == Pace::never_wait || is_callback_late_) && !frame_callback_->wait({}))
        return std::nullopt;

    if (!surface_) surface_ = window_->make_surface(device_.instance());
    is_lost_ = (size != configured_size_ || pace_ != configured_pace_) && !configure(size);
    if (is_lost_) {
        release_surface();
        return std::nullopt;
    }
    WGPUSurfaceTexture next{};
    wgpuSurfaceGetCurrentTexture(surface_.get(), &next);
    texture_.reset(next.texture);
    if (next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal ||
        next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
        view_.reset(wgpuTextureCreateView(texture_.get(), nullptr));
        frame_lock_ = std::move(lock);
        return Target{.view = view_.get(), .size = size};
    }
    texture_.reset();
    // Whether it is lost or only out of date, the next frame starts with a new one.
    if (next.status != WGPUSurfaceGetCurrentTextureStatus_Timeout) release_surface();
    return std::nullopt;
}

void SurfaceOutput::present() {
    // Longer than any refresh: a compositor that is silent for this long has put the window out of sight.
    constexpr std::chrono::milliseconds late_after{250};
    const auto lock = std::move(frame_lock_);
    if (frame_callback_) {
        const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(callback_timeout_.value_or(late_after));
        has_missed_callback_ = !frame_callback_->wait(has_missed_callback_ ? decltype(timeout)() : timeout);
        is_callback_late_ = has_missed_callback_ && steady_now() - callback_asked_at_ >= late_after;
        if (!has_missed_callback_) {
            frame_callback_->request();
            callback_asked_at_ = steady_now();
        }
    }
    {
        // Releasing another window's swapchain needs the queue to itself.
        const auto held = device_.hold_submissions();
        wgpuSurfacePresent(surface_.get());
    }
    view_.reset();
    texture_.reset();
    has_presented_ = true;
}

}  // namespace limn::gpu
