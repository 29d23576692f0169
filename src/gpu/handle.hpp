#pragma once

#include <webgpu.h>

#include <memory>
#include <string_view>
#include <type_traits>

namespace limn::gpu {

template <auto release>
struct Releaser {
    void operator()(auto* object) const { release(object); }
};

template <class Raw, auto release>
using Handle = std::unique_ptr<std::remove_pointer_t<Raw>, Releaser<release>>;

using BindGroup = Handle<WGPUBindGroup, wgpuBindGroupRelease>;
using BindGroupLayout = Handle<WGPUBindGroupLayout, wgpuBindGroupLayoutRelease>;
using Pipeline = Handle<WGPURenderPipeline, wgpuRenderPipelineRelease>;
using ComputePipeline = Handle<WGPUComputePipeline, wgpuComputePipelineRelease>;
using Sampler = Handle<WGPUSampler, wgpuSamplerRelease>;
using TextureView = Handle<WGPUTextureView, wgpuTextureViewRelease>;

[[nodiscard]] inline WGPUStringView to_wgpu(std::string_view text) {
    return {text.data(), text.size()};
}

[[nodiscard]] inline std::string_view from_wgpu(WGPUStringView text) {
    if (text.data == nullptr) return {};
    return text.length == WGPU_STRLEN ? std::string_view(text.data) : std::string_view(text.data, text.length);
}

}  // namespace limn::gpu
