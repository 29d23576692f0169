#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>

#include "gpu/resources.hpp"

namespace limn::gpu {

/// A buffer that the GPU copies into and the CPU then reads. Nothing here waits.
class ReadableBuffer {
public:
    [[nodiscard]] static Result<ReadableBuffer> create(Device& device, std::string_view label, std::size_t bytes);

    [[nodiscard]] WGPUBuffer get() const { return buffer_.get(); }

    /// After the copy has been submitted. The wait ends in some later Device::poll.
    void begin_reading();
    [[nodiscard]] bool is_waiting() const { return shared_->state == State::waiting; }
    /// Empty unless the wait has ended well. Valid until end_reading.
    [[nodiscard]] std::span<const std::uint8_t> content() const;
    void end_reading();

private:
    enum class State : std::uint8_t { idle, waiting, mapped };
    /// Shared with the callback, which may come after this is gone.
    struct Shared {
        std::atomic<State> state;
        /// Itself, while the callback is awaited.
        std::shared_ptr<Shared> kept;
    };

    Buffer buffer_;
    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

}  // namespace limn::gpu
