#include "gpu/uniform_stream.hpp"

#include "gpu/pipeline.hpp"

namespace limn::gpu {

BindGroupLayout UniformStream::layout(const Device& device) {
    return make_layout(device, {gpu::Slot::uniform_at_offset});
}

Result<UniformStream> UniformStream::create(Device& device) {
    UniformStream stream;
    stream.slots_.reserve(max_blocks);
    stream.buffer_ = LIMN_TRY(Buffer::create(device, "uniforms", WGPUBufferUsage_Uniform, max_blocks * sizeof(Slot)));
    stream.group_ = LIMN_TRY(make_bind_group(device, layout(device), {{stream.buffer_, sizeof(Slot)}}));
    return stream;
}

void UniformStream::upload() {
    buffer_.write<Slot>(slots_);
    slots_.clear();
}

}  // namespace limn::gpu
