#include "gpu/readback.hpp"

#include <algorithm>
#include <cmath>

#include "gpu/commands.hpp"

namespace limn::gpu {
namespace {

float from_half(unsigned bits) {
    const int exponent = static_cast<int>((bits >> 10) & 0x1F);
    const auto fraction = static_cast<float>(bits & 0x3FF);
    float size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
    if (exponent == 0x1F) size = fraction == 0 ? INFINITY : NAN;
    return (bits & 0x8000) != 0 ? -size : size;
}

}  // namespace

Result<std::vector<std::uint8_t>> read_bytes(Device& device, const Texture& texture) {
    constexpr std::size_t row_alignment = 256;
    const auto width = static_cast<std::uint32_t>(texture.size().width);
    const auto height = static_cast<std::uint32_t>(texture.size().height);
    const std::size_t row_bytes = width * texture.texel_bytes();
    const std::size_t padded_row = (row_bytes + row_alignment - 1) / row_alignment * row_alignment;
    const Buffer buffer = LIMN_TRY(Buffer::create(device, "a still", WGPUBufferUsage_MapRead, padded_row * height));

    Commands commands(device);
    const WGPUTexelCopyTextureInfo from{.texture = texture.get(), .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo to{
        .layout = {.bytesPerRow = static_cast<std::uint32_t>(padded_row), .rowsPerImage = height},
        .buffer = buffer.get()};
    const WGPUExtent3D extent{width, height, 1};
    wgpuCommandEncoderCopyTextureToBuffer(commands.encoder(), &from, &to, &extent);
    LIMN_TRY(commands.submit());

    bool mapped = false;
    const auto on_mapped = [](WGPUMapAsyncStatus status, WGPUStringView, void* flag, void*) {
        *static_cast<bool*>(flag) = status == WGPUMapAsyncStatus_Success;
    };
    wgpuBufferMapAsync(buffer.get(), WGPUMapMode_Read, 0, buffer.bytes(),
                       {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = &mapped});
    device.wait();
    if (!mapped) return fail(Code::gpu, "cannot read a picture back from the GPU");

    const auto* rows = static_cast<const std::uint8_t*>(wgpuBufferGetConstMappedRange(buffer.get(), 0, buffer.bytes()));
    std::vector<std::uint8_t> bytes(row_bytes * height);
    for (std::size_t y = 0; y < height; ++y) std::copy_n(rows + (y * padded_row), row_bytes, &bytes[y * row_bytes]);
    wgpuBufferUnmap(buffer.get());
    return bytes;
}

Result<Image> read_rgb(Device& device, const Texture& texture) {
    const std::vector<std::uint8_t> rgba = LIMN_TRY(read_bytes(device, texture));
    Image image = Image::blank(texture.size(), 3);
    for (std::size_t i = 0; i < image.size.area(); ++i) std::copy_n(&rgba[i * 4], 3, &image.bytes[i * 3]);
    return image;
}

Result<std::vector<float>> read_half_floats(Device& device, const Texture& texture) {
    const std::vector<std::uint8_t> bytes = LIMN_TRY(read_bytes(device, texture));
    std::vector<float> values(bytes.size() / 2);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = from_half(bytes[2 * i] | (bytes[(2 * i) + 1] << 8U));
    return values;
}

}  // namespace limn::gpu
