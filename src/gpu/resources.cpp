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
    // What the CPU writes into directly may be nothing but a copy's source.
    if ((usage & WGPUBufferUsage_MapWrite) == 0) usage |= WGPUBufferUsage_CopyDst;
    const WGPUBufferDescriptor descriptor{.label = to_wgpu(label), .usage = usage, .size = buffer.bytes_};
    buffer.buffer_.reset(wgpuDeviceCreateBuffer(device.get(), &descriptor));
    LIMN_TRY(trap.result());
    return buffer;
}

bool TextureSpec::is_compressed() const {
    return format >= WGPUTextureFormat_BC1RGBAUnorm && format <= WGPUTextureFormat_BC7RGBAUnormSrgb;
}

std::size_t TextureSpec::row_bytes() const {
    const std::size_t width = size.width;
    switch (format) {
        case WGPUTextureFormat_R8Unorm: return width;
        case WGPUTextureFormat_RG8Unorm:
        case WGPUTextureFormat_R16Float:
        case WGPUTextureFormat_BC1RGBAUnorm:
        case WGPUTextureFormat_BC1RGBAUnormSrgb: return 2 * width;
        case WGPUTextureFormat_RGBA16Float:
        case WGPUTextureFormat_RG32Float: return 8 * width;
        case WGPUTextureFormat_RGBA32Float: return 16 * width;
        default: return 4 * width;
    }
}

std::size_t TextureSpec::bytes() const {
    return row_bytes() * rows() * std::max(layers, 1U);
}

Result<Texture> Texture::create(Device& device, const TextureSpec& spec) {
    LIMN_TRY(device.check_fits(spec.label, spec.size));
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
                 (spec.format == WGPUTextureFormat_R32Uint ? WGPUTextureUsage_StorageBinding : WGPUTextureUsage_None) |
                 (is_array || spec.is_compressed() ? WGPUTextureUsage_None
                                                   : WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc),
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

WGPUExtent3D Texture::layer_extent() const {
    return {static_cast<std::uint32_t>(size().width), static_cast<std::uint32_t>(size().height), 1};
}

void Texture::write(std::uint32_t layer, std::span<const std::uint8_t> texels) const {
    const WGPUExtent3D extent = layer_extent();
    const WGPUTexelCopyTextureInfo to{.texture = get(), .origin = {.z = layer}, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferLayout layout{.bytesPerRow = static_cast<std::uint32_t>(spec_.row_bytes()),
                                           .rowsPerImage = static_cast<std::uint32_t>(spec_.rows())};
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
