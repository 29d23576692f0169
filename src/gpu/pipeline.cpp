#include "gpu/pipeline.hpp"

#include <array>

namespace limn::gpu {
namespace {

WGPUBindGroupLayoutEntry layout_entry(Slot slot) {
    constexpr auto filtered = WGPUTextureSampleType_Float;
    constexpr auto flat = WGPUTextureViewDimension_2D;
    constexpr auto layered = WGPUTextureViewDimension_2DArray;
    switch (slot) {
        case Slot::uniform: return {.buffer = {.type = WGPUBufferBindingType_Uniform}};
        case Slot::uniform_at_offset: return {.buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = 1}};
        case Slot::storage: return {.buffer = {.type = WGPUBufferBindingType_ReadOnlyStorage}};
        case Slot::texture: return {.texture = {.sampleType = filtered, .viewDimension = flat}};
        case Slot::unfiltered_texture:
            return {.texture = {.sampleType = WGPUTextureSampleType_UnfilterableFloat, .viewDimension = flat}};
        case Slot::texture_array: return {.texture = {.sampleType = filtered, .viewDimension = layered}};
        case Slot::integer_texture_array:
            return {.texture = {.sampleType = WGPUTextureSampleType_Uint, .viewDimension = layered}};
        case Slot::writable_storage: return {.buffer = {.type = WGPUBufferBindingType_Storage}};
        case Slot::writable_texture_array:
            return {.storageTexture = {.access = WGPUStorageTextureAccess_ReadWrite,
                                       .format = WGPUTextureFormat_R32Uint,
                                       .viewDimension = layered}};
        case Slot::sampler: break;
    }
    return {.sampler = {.type = WGPUSamplerBindingType_Filtering}};
}

Handle<WGPUShaderModule, wgpuShaderModuleRelease> make_module(const Device& device, std::string_view label,
                                                              std::string_view wgsl) {
    const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = to_wgpu(wgsl)};
    const WGPUShaderModuleDescriptor descriptor{.nextInChain = &source.chain, .label = to_wgpu(label)};
    return Handle<WGPUShaderModule, wgpuShaderModuleRelease>(wgpuDeviceCreateShaderModule(device.get(), &descriptor));
}

Handle<WGPUPipelineLayout, wgpuPipelineLayoutRelease> make_pipeline_layout(
    const Device& device, const std::vector<WGPUBindGroupLayout>& layouts) {
    const WGPUPipelineLayoutDescriptor descriptor{.bindGroupLayoutCount = layouts.size(),
                                                  .bindGroupLayouts = layouts.data()};
    return Handle<WGPUPipelineLayout, wgpuPipelineLayoutRelease>(
        wgpuDeviceCreatePipelineLayout(device.get(), &descriptor));
}

}  // namespace

BindGroupLayout make_layout(const Device& device, std::initializer_list<Slot> slots) {
    std::vector<WGPUBindGroupLayoutEntry> entries;
    for (const Slot slot : slots) {
        WGPUBindGroupLayoutEntry entry = layout_entry(slot);
        entry.binding = entries.size();
        entry.visibility = WGPUShaderStage_Compute;
        if (slot < Slot::writable_storage) entry.visibility |= WGPUShaderStage_Vertex | WGPUShaderStage_Fragment;
        entries.push_back(entry);
    }
    const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = entries.size(), .entries = entries.data()};
    return BindGroupLayout(wgpuDeviceCreateBindGroupLayout(device.get(), &descriptor));
}

Result<BindGroup> make_bind_group(const Device& device, const BindGroupLayout& layout,
                                  std::initializer_list<Bound> resources) {
    // The render thread makes some groups, and must not allocate.
    std::array<WGPUBindGroupEntry, 16> entries{};
    std::uint32_t count = 0;
    for (Bound resource : resources) {
        resource.entry.binding = count;
        entries.at(count++) = resource.entry;
    }
    const ErrorTrap trap;
    const WGPUBindGroupDescriptor descriptor{.layout = layout.get(), .entryCount = count, .entries = entries.data()};
    BindGroup group(wgpuDeviceCreateBindGroup(device.get(), &descriptor));
    LIMN_TRY(trap.result());
    return group;
}

Result<Pipeline> make_pipeline(const Device& device, const PipelineSpec& spec) {
    const ErrorTrap trap;
    const auto shader = make_module(device, spec.label, spec.wgsl);
    LIMN_TRY(trap.result());

    const auto layout = make_pipeline_layout(device, spec.layouts);
    const WGPUVertexBufferLayout instances{.stepMode = WGPUVertexStepMode_Instance,
                                           .arrayStride = spec.instance_bytes,
                                           .attributeCount = spec.instance_attributes.size(),
                                           .attributes = spec.instance_attributes.data()};
    constexpr WGPUBlendComponent add{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_One};
    const WGPUBlendState blend{.color = add, .alpha = add};
    const WGPUColorTargetState target{
        .format = spec.format, .blend = spec.additive ? &blend : nullptr, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = shader.get(), .entryPoint = to_wgpu("fs_main"), .targetCount = 1, .targets = &target};
    const WGPURenderPipelineDescriptor descriptor{
        .label = to_wgpu(spec.label),
        .layout = layout.get(),
        .vertex = {.module = shader.get(),
                   .entryPoint = to_wgpu("vs_main"),
                   .bufferCount = spec.instance_attributes.empty() ? 0U : 1U,
                   .buffers = &instances},
        .primitive = {.topology = spec.topology, .frontFace = WGPUFrontFace_CCW, .cullMode = WGPUCullMode_None},
        .multisample = {.count = 1, .mask = ~0U},
        .fragment = &fragment};
    Pipeline pipeline(wgpuDeviceCreateRenderPipeline(device.get(), &descriptor));
    LIMN_TRY(trap.result());
    return pipeline;
}

Result<ComputePipeline> make_compute_pipeline(const Device& device, const ComputeSpec& spec) {
    const ErrorTrap trap;
    const auto shader = make_module(device, spec.entry_point, spec.wgsl);
    LIMN_TRY(trap.result());

    const auto layout = make_pipeline_layout(device, spec.layouts);
    const WGPUComputePipelineDescriptor descriptor{
        .label = to_wgpu(spec.entry_point),
        .layout = layout.get(),
        .compute = {.module = shader.get(), .entryPoint = to_wgpu(spec.entry_point)}};
    ComputePipeline pipeline(wgpuDeviceCreateComputePipeline(device.get(), &descriptor));
    LIMN_TRY(trap.result());
    return pipeline;
}

}  // namespace limn::gpu
