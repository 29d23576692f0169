#include "gpu/resources.hpp"

#include <algorithm>

namespace limn::gpu {

Result<Buffer> Buffer::create(Device& device, std::string_view label, WGPUBufferUsage usage, std::size_t bytes) {
    constexpr std::size_t smallest_bindable = 16;
    Buffer buffer;
    buffer.queue_ = device.queue();
    buffer.bytes_ = std::max(bytes, smallest_bindable);
    buffer.reservation_ = LIMN_TRY(device.reserve(label, buffer.bytes_));
    const ErrorTrap trap;
    const WGPUBufferDescriptor descriptor{
        .label = to_wgpu(label), .usage = usage | WGPUBufferUsage_CopyDst, .size = buffer.bytes_};
    buffer.buffer_.reset(wgpuDeviceCreateBuffer(device.get(), &descriptor));
    LIMN_TRY(trap.result());
    return buffer;
}

std::size_t TextureSpec::texel_bytes() const {
    if (format == WGPUTextureFormat_R8Unorm) return 1;
    if (format == WGPUTextureFormat_RGBA32Float) return 16;
    return format == WGPUTextureFormat_RGBA8Unorm ? 4 : 8;
}

std::size_t TextureSpec::bytes() const {
    return size.area() * texel_bytes() * std::max(layers, 1U);
}

Result<Texture> Texture::create(Device& device, const TextureSpec& spec) {
    Texture texture;
    texture.queue_ = device.queue();
    texture.spec_ = {.size = spec.size, .format = spec.format, .layers = spec.layers};
    texture.reservation_ = LIMN_TRY(device.reserve(spec.label, spec.bytes()));

    const ErrorTrap trap;
    const bool is_array = spec.layers > 0;
    const WGPUExtent3D extent{static_cast<std::uint32_t>(spec.size.width), static_cast<std::uint32_t>(spec.size.height),
                              std::max(spec.layers, 1U)};
    const WGPUTextureDescriptor descriptor{
        .label = to_wgpu(spec.label),
        .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst |
                 (is_array ? WGPUTextureUsage_None : WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc),
        .dimension = WGPUTextureDimension_2D,
        .size = extent,
        .format = spec.format,
        .mipLevelCount = 1,
        .sampleCount = 1};
    texture.texture_.reset(wgpuDeviceCreateTexture(device.get(), &descriptor));
    const WGPUTextureViewDescriptor view{
        .format = spec.format,
        .dimension = is_array ? WGPUTextureViewDimension_2DArray : WGPUTextureViewDimension_2D,
        .mipLevelCount = 1,
        .arrayLayerCount = extent.depthOrArrayLayers,
        .aspect = WGPUTextureAspect_All};
    texture.view_.reset(wgpuTextureCreateView(texture.get(), &view));
    LIMN_TRY(trap.result());
    return texture;
}

void Texture::write(std::uint32_t layer, std::span<const std::uint8_t> texels) const {
    const WGPUExtent3D extent{static_cast<std::uint32_t>(size().width), static_cast<std::uint32_t>(size().height), 1};
    const WGPUTexelCopyTextureInfo to{.texture = get(), .origin = {.z = layer}, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferLayout layout{.bytesPerRow = static_cast<std::uint32_t>(extent.width * texel_bytes()),
                                           .rowsPerImage = extent.height};
    wgpuQueueWriteTexture(queue_, &to, texels.data(), texels.size(), &layout, &extent);
}

Sampler linear_sampler(const Device& device) {
    const WGPUSamplerDescriptor descriptor{.addressModeU = WGPUAddressMode_ClampToEdge,
                                           .addressModeV = WGPUAddressMode_ClampToEdge,
                                           .addressModeW = WGPUAddressMode_ClampToEdge,
                                           .magFilter = WGPUFilterMode_Linear,
                                           .minFilter = WGPUFilterMode_Linear,
                                           .mipmapFilter = WGPUMipmapFilterMode_Nearest,
                                           .maxAnisotropy = 1};
    return Sampler(wgpuDeviceCreateSampler(device.get(), &descriptor));
}

}  // namespace limn::gpu
