#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "gpu/resources.hpp"

namespace limn::gpu {

/// Draws into one target, from its making to its end.
class Pass {
public:
    explicit Pass(WGPURenderPassEncoder encoder) : encoder_(encoder) {}
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass();

    void use(const Pipeline& pipeline) const { wgpuRenderPassEncoderSetPipeline(encoder_, pipeline.get()); }
    void bind(std::uint32_t index, const BindGroup& group, std::optional<std::uint32_t> offset = {}) const;
    void use_instances(const Buffer& buffer) const;
    void scissor(const Rect& rect) const;
    void draw(std::uint32_t vertices, std::uint32_t instances = 1, std::uint32_t first_instance = 0) const {
        wgpuRenderPassEncoderDraw(encoder_, vertices, instances, 0, first_instance);
    }
    void draw_from(std::uint32_t first_vertex, std::uint32_t vertices) const {
        wgpuRenderPassEncoderDraw(encoder_, vertices, 1, first_vertex, 0);
    }

private:
    WGPURenderPassEncoder encoder_;
};

/// Runs compute shaders, from its making to its end. Each dispatch sees what the one before it wrote.
class ComputePass {
public:
    explicit ComputePass(WGPUComputePassEncoder encoder) : encoder_(encoder) {}
    ComputePass(const ComputePass&) = delete;
    ComputePass& operator=(const ComputePass&) = delete;
    ~ComputePass();

    void bind(std::uint32_t index, const BindGroup& group) const;
    void dispatch(const ComputePipeline& pipeline, std::uint32_t workgroups) const;
    /// The first three numbers in `workgroups` say how many there are along each axis.
    void dispatch_indirect(const ComputePipeline& pipeline, const Buffer& workgroups) const;

private:
    WGPUComputePassEncoder encoder_;
};

class PassTimer;
class Upload;

/// One submission, recorded on one thread.
class Commands {
public:
    enum class Start : std::uint8_t { from_black, from_transparent, as_it_is };

    /// With a timer, each pass is timed under the tag that was last set.
    explicit Commands(Device& device, PassTimer* timer = nullptr);
    ~Commands();

    void set_tag(int tag) { tag_ = tag; }
    [[nodiscard]] int tag() const { return tag_; }

    [[nodiscard]] Pass begin_pass(std::string_view label, WGPUTextureView target, Start start = Start::from_black);
    [[nodiscard]] ComputePass begin_compute_pass(std::string_view label);
    [[nodiscard]] WGPUCommandEncoder encoder() const { return encoder_.get(); }

    /// After an error in the recording nothing is submitted, since wgpu would abort.
    [[nodiscard]] Result<Device::Serial> submit();

private:
    friend class Upload;

    Device& device_;
    PassTimer* timer_;
    Upload* last_upload_ = nullptr;
    int tag_ = 0;
    ErrorTrap trap_;
    Handle<WGPUCommandEncoder, wgpuCommandEncoderRelease> encoder_;
};

}  // namespace limn::gpu
