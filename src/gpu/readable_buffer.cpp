#include "gpu/readable_buffer.hpp"

namespace limn::gpu {

Result<ReadableBuffer> ReadableBuffer::create(Device& device, std::string_view label, std::size_t bytes) {
    ReadableBuffer readable;
    readable.buffer_ = LIMN_TRY(Buffer::create(device, label, WGPUBufferUsage_MapRead, bytes));
    return readable;
}

void ReadableBuffer::begin_reading() {
    const auto on_mapped = [](WGPUMapAsyncStatus status, WGPUStringView, void* shared, void*) {
        const std::unique_ptr<SharedState> state(static_cast<SharedState*>(shared));
        **state = status == WGPUMapAsyncStatus_Success ? State::mapped : State::idle;
    };
    *state_ = State::waiting;
    wgpuBufferMapAsync(
        get(), WGPUMapMode_Read, 0, buffer_.bytes(),
        {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = new SharedState(state_)});
}

std::span<const std::uint8_t> ReadableBuffer::content() const {
    if (*state_ != State::mapped) return {};
    return {static_cast<const std::uint8_t*>(wgpuBufferGetConstMappedRange(get(), 0, buffer_.bytes())),
            buffer_.bytes()};
}

void ReadableBuffer::end_reading() {
    if (state_->exchange(State::idle) == State::mapped) wgpuBufferUnmap(get());
}

}  // namespace limn::gpu
