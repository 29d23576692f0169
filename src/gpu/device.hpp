#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "base/error.hpp"
#include "base/geometry.hpp"
#include "base/limits.hpp"
#include "gpu/handle.hpp"

namespace limn::gpu {

struct Adapter {
    std::string name;
    std::string driver;
    bool is_software = false;
    bool has_timestamps = false;
    bool has_bc_textures = false;
};

class SurfaceSource;

struct AdapterChoice {
    /// A GPU's name, or a part of it, in any case. If it is empty, LIMN_GPU may give one.
    std::string name;
    /// The GPU must be able to present to this window, unless it is null.
    const SurfaceSource* window = nullptr;
};

/// Catches the errors that this thread's WebGPU calls raise while it lives. WebGPU's own error scopes belong to
/// the device, so with them one thread would catch another's. Errors that nothing catches are logged.
class ErrorTrap {
public:
    ErrorTrap();
    ErrorTrap(const ErrorTrap&) = delete;
    ErrorTrap& operator=(const ErrorTrap&) = delete;
    ~ErrorTrap();

    /// The first error so far.
    [[nodiscard]] Result<> result() const;

private:
    friend class Device;

    ErrorTrap* outer_;
    std::string first_;
};

/// While one lives, the memory that this thread takes counts as content: what a plan holds, such as masks and stills.
/// All other memory counts as drawing: composites, lookups and readbacks.
class ContentScope {
public:
    ContentScope();
    ContentScope(const ContentScope&) = delete;
    ContentScope& operator=(const ContentScope&) = delete;
    ~ContentScope();
};

/// The fastest GPU that fits the choice. Any thread may use it, and it must outlive all that is made on it.
class Device {
public:
    /// Bytes counted against the budget for as long as this lives.
    using Reservation = std::shared_ptr<void>;
    /// Counts submissions from 1.
    using Serial = std::uint64_t;

    [[nodiscard]] static Result<std::unique_ptr<Device>> open(std::size_t budget_bytes = limits::gpu_bytes);
    [[nodiscard]] static Result<std::unique_ptr<Device>> open(const AdapterChoice& choice,
                                                              std::size_t budget_bytes = limits::gpu_bytes);
    ~Device();

    [[nodiscard]] WGPUInstance instance() const { return instance_.get(); }
    [[nodiscard]] WGPUAdapter raw_adapter() const { return raw_adapter_.get(); }
    [[nodiscard]] WGPUDevice get() const { return device_.get(); }
    [[nodiscard]] WGPUQueue queue() const { return queue_.get(); }
    [[nodiscard]] const Adapter& adapter() const { return adapter_; }
    /// The longest side of a texture: the GPU's own limit, or a lower one from LIMN_GPU_SIDE_PX.
    [[nodiscard]] int max_side_px() const { return max_side_px_; }
    /// Refuses a size with a longer side. `what` is the subject of the message.
    [[nodiscard]] Result<> check_fits(std::string_view what, Size size) const;

    /// Content is refused unless it fits in the budget beside the headroom. Drawing is refused only if it alone passes
    /// both the budget and the headroom, so no amount of content can make a frame fail.
    [[nodiscard]] Result<Reservation> reserve(std::string_view what, std::size_t bytes);
    /// Keeps content out of this much of the budget, for drawing. The largest headroom that is held is the one that
    /// counts. It takes at most half of the budget, so that the largest canvases can still have content.
    [[nodiscard]] Result<Reservation> hold_headroom(std::string_view what, std::size_t bytes);
    /// Content and drawing together, without the unused headroom.
    [[nodiscard]] std::size_t reserved_bytes() const;

    Serial submit(WGPUCommandBuffer commands);
    /// These two never wait. Polling runs the callbacks of what has finished.
    void poll() const;
    [[nodiscard]] bool has_finished(Serial serial);
    /// Waits for all that is submitted, and holds up other threads' submissions: not for a show that is playing.
    void wait();
    /// For tests of the supervisor: the device is gone, as after a driver's reset.
    void lose() const { wgpuDeviceDestroy(get()); }
    /// wgpu aborts if another thread submits while a surface is being configured.
    [[nodiscard]] std::unique_lock<std::mutex> hold_submissions() { return std::unique_lock(submit_mutex_); }

private:
    explicit Device(std::size_t budget_bytes) : budget_bytes_(budget_bytes) {}

    Result<> request_adapter(const AdapterChoice& choice);
    Result<> request_device();

    [[nodiscard]] std::size_t headroom_bytes() const { return headrooms_.empty() ? 0 : *headrooms_.rbegin(); }
    [[nodiscard]] std::unexpected<Error> over_budget(std::string_view what, std::size_t bytes,
                                                     std::size_t in_use) const;

    std::size_t budget_bytes_;
    /// Guards the three members below it.
    mutable std::mutex budget_mutex_;
    std::size_t content_bytes_ = 0;
    std::size_t drawing_bytes_ = 0;
    std::multiset<std::size_t> headrooms_;
    std::mutex submit_mutex_;
    Serial submitted_ = 0;
    std::atomic<Serial> finished_ = 0;
    Adapter adapter_;
    int max_side_px_ = 0;
    Handle<WGPUInstance, wgpuInstanceRelease> instance_;
    Handle<WGPUAdapter, wgpuAdapterRelease> raw_adapter_;
    Handle<WGPUDevice, wgpuDeviceRelease> device_;
    Handle<WGPUQueue, wgpuQueueRelease> queue_;
};

}  // namespace limn::gpu
