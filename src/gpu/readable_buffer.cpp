#include "gpu/readable_buffer.hpp"

namespace limn::gpu {

Result<ReadableBuffer> ReadableBuffer::create(Device& device, std::string_view label, std::size_t bytes) {
    ReadableBuffer readable;
    readable.buffer_ = LIMN_TRY(Buffer::create(device, label, WGPUBufferUsage_MapRead, bytes));
    return readable;
}

void ReadableBuffer::begin_reading() {
    const auto on_mapped = [](WGPUMapAsyncStatus status, WGPUStringView, void* shared, void*) {
        const std::shared_ptr<Shared> kept = std::move(static_cast<Shared*>(shared)->kept);
        kept->state = status == WGPUMapAsyncStatus_Success ? State::mapped : State::idle;
    };
    shared_->kept = shared_;
    shared_->state = State::waiting;
    wgpuBufferMapAsync(get(), WGPUMapMode_Read, 0, buffer_.bytes(),
                       {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = shared_.get()});
}

std::span<const std::uint8_t> ReadableBuffer::content() const {
    if (shared_->state != State::mapped) return {};
    return {static_cast<const std::uint8_t*>(wgpuBufferGetConstMappedRange(get(), 0, buffer_.bytes())),
            buffer_.bytes()};
}

void ReadableBuffer::end_reading() {
    if (shared_->state.exchange(State::idle) == State::mapped) wgpuBufferUnmap(get());
}

}  // namespace limn::gpu
