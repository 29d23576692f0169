#include "gpu/commands.hpp"

#include <utility>

#include "gpu/pass_timer.hpp"
#include "gpu/upload.hpp"

namespace limn::gpu {

Pass::~Pass() {
    wgpuRenderPassEncoderEnd(encoder_);
    wgpuRenderPassEncoderRelease(encoder_);
}

void Pass::bind(std::uint32_t index, const BindGroup& group, std::optional<std::uint32_t> offset) const {
    wgpuRenderPassEncoderSetBindGroup(encoder_, index, group.get(), offset ? 1 : 0, offset ? &*offset : nullptr);
}

void Pass::use_instances(const Buffer& buffer) const {
    wgpuRenderPassEncoderSetVertexBuffer(encoder_, 0, buffer.get(), 0, buffer.bytes());
}

void Pass::scissor(const Rect& rect) const {
    wgpuRenderPassEncoderSetScissorRect(encoder_, rect.x0, rect.y0, rect.size().width, rect.size().height);
}

ComputePass::~ComputePass() {
    wgpuComputePassEncoderEnd(encoder_);
    wgpuComputePassEncoderRelease(encoder_);
}

void ComputePass::bind(std::uint32_t index, const BindGroup& group) const {
    wgpuComputePassEncoderSetBindGroup(encoder_, index, group.get(), 0, nullptr);
}

void ComputePass::dispatch(const ComputePipeline& pipeline, std::uint32_t workgroups) const {
    wgpuComputePassEncoderSetPipeline(encoder_, pipeline.get());
    wgpuComputePassEncoderDispatchWorkgroups(encoder_, workgroups, 1, 1);
}

void ComputePass::dispatch_indirect(const ComputePipeline& pipeline, const Buffer& workgroups) const {
    wgpuComputePassEncoderSetPipeline(encoder_, pipeline.get());
    wgpuComputePassEncoderDispatchWorkgroupsIndirect(encoder_, workgroups.get(), 0);
}

Commands::Commands(Device& device, PassTimer* timer)
    : device_(device), timer_(timer), encoder_(wgpuDeviceCreateCommandEncoder(device.get(), nullptr)) {}

Commands::~Commands() {
    while (last_upload_ != nullptr)
        std::exchange(last_upload_, last_upload_->recorded_before_)->is_being_recorded_ = false;
}

Pass Commands::begin_pass(std::string_view label, WGPUTextureView target, Start start) {
    const WGPURenderPassColorAttachment attachment{
        .view = target,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = start == Start::as_it_is ? WGPULoadOp_Load : WGPULoadOp_Clear,
        .storeOp = WGPUStoreOp_Store,
        .clearValue = {0, 0, 0, start == Start::from_black ? 1.0 : 0.0}};
    const auto timestamps = timer_ != nullptr ? timer_->next_pass(tag_) : std::nullopt;
    const WGPURenderPassDescriptor descriptor{.label = to_wgpu(label),
                                              .colorAttachmentCount = 1,
                                              .colorAttachments = &attachment,
                                              .timestampWrites = timestamps ? &*timestamps : nullptr};
    return Pass(wgpuCommandEncoderBeginRenderPass(encoder(), &descriptor));
}

ComputePass Commands::begin_compute_pass(std::string_view label) {
    const auto timestamps = (timer_ != nullptr ? timer_->next_pass(tag_) : std::nullopt).transform([](const auto& at) {
        return WGPUComputePassTimestampWrites{at.querySet, at.beginningOfPassWriteIndex, at.endOfPassWriteIndex};
    });
    const WGPUComputePassDescriptor descriptor{.label = to_wgpu(label),
                                               .timestampWrites = timestamps ? &*timestamps : nullptr};
    return ComputePass(wgpuCommandEncoderBeginComputePass(encoder(), &descriptor));
}

Result<Device::Serial> Commands::submit() {
    if (timer_ != nullptr) timer_->resolve(encoder());
    const Handle<WGPUCommandBuffer, wgpuCommandBufferRelease> recorded(wgpuCommandEncoderFinish(encoder(), nullptr));
    LIMN_TRY(trap_.result());
    const Device::Serial serial = device_.submit(recorded.get());
    if (timer_ != nullptr) timer_->begin_reading();
    return serial;
}

}  // namespace limn::gpu
