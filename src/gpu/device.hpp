#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

#include "base/error.hpp"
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

/// The machine's fastest GPU. Any thread may use it, and it must outlive all that is made on it.
class Device {
public:
    /// Bytes counted against the budget for as long as this lives.
    using Reservation = std::shared_ptr<void>;
    /// Counts submissions from 1.
    using Serial = std::uint64_t;

    [[nodiscard]] static Result<std::unique_ptr<Device>> open(std::size_t budget_bytes = limits::gpu_bytes);
    ~Device();

    [[nodiscard]] WGPUInstance instance() const { return instance_.get(); }
    [[nodiscard]] WGPUAdapter raw_adapter() const { return raw_adapter_.get(); }
    [[nodiscard]] WGPUDevice get() const { return device_.get(); }
    [[nodiscard]] WGPUQueue queue() const { return queue_.get(); }
    [[nodiscard]] const Adapter& adapter() const { return adapter_; }

    [[nodiscard]] Result<Reservation> reserve(std::string_view what, std::size_t bytes);
    [[nodiscard]] std::size_t reserved_bytes() const { return reserved_bytes_; }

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

    Result<> request_adapter();
    Result<> request_device();

    std::size_t budget_bytes_;
    std::atomic<std::size_t> reserved_bytes_ = 0;
    std::mutex submit_mutex_;
    Serial submitted_ = 0;
    std::atomic<Serial> finished_ = 0;
    Adapter adapter_;
    Handle<WGPUInstance, wgpuInstanceRelease> instance_;
    Handle<WGPUAdapter, wgpuAdapterRelease> raw_adapter_;
    Handle<WGPUDevice, wgpuDeviceRelease> device_;
    Handle<WGPUQueue, wgpuQueueRelease> queue_;
};

}  // namespace limn::gpu
