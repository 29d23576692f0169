#include "gpu/readback.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

namespace limn::gpu {
namespace {

Result<Readback> submit_copy(Device& device, const Texture& texture) {
    Commands commands(device);
    Readback readback = LIMN_TRY(Readback::record(device, commands, texture));
    LIMN_TRY(commands.submit());
    return readback;
}

float from_half(unsigned bits) {
    const int exponent = static_cast<int>((bits >> 10) & 0x1F);
    const auto fraction = static_cast<float>(bits & 0x3FF);
    float size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
    if (exponent == 0x1F) size = fraction == 0 ? INFINITY : NAN;
    return (bits & 0x8000) != 0 ? -size : size;
}

}  // namespace

Result<Readback> Readback::record(Device& device, Commands& commands, const Texture& texture) {
    const WGPUExtent3D extent = texture.layer_extent();
    const std::uint32_t height = extent.height;
    Readback readback;
    readback.size_ = texture.size();
    readback.row_bytes_ = texture.spec().row_bytes();
    const std::uint32_t stride = padded_for_copy(readback.row_bytes_);
    readback.buffer_ = LIMN_TRY(ReadableBuffer::create(device, "a still", std::size_t{stride} * height));

    const WGPUTexelCopyTextureInfo from{.texture = texture.get(), .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo to{.layout = {.bytesPerRow = stride, .rowsPerImage = height},
                                     .buffer = readback.buffer_.get()};

    wgpuCommandEncoderCopyTextureToBuffer(commands.encoder(), &from, &to, &extent);
    return readback;
}

Result<std::vector<std::uint8_t>> Readback::bytes(const Device& device) {
    buffer_.begin_reading();
    for (device.poll(); buffer_.is_waiting(); device.poll())
        std::this_thread::sleep_for(std::chrono::microseconds(500));
    const std::span<const std::uint8_t> rows = buffer_.content();
    if (rows.empty()) return fail(Code::gpu, "cannot read a picture back from the GPU");
    std::vector<std::uint8_t> bytes(row_bytes_ * size_.height);
    for (int y = 0; y < size_.height; ++y)
        std::copy_n(&rows[y * padded_for_copy(row_bytes_)], row_bytes_, &bytes[y * row_bytes_]);
    buffer_.end_reading();
    return bytes;
}

Result<Image> Readback::rgb(const Device& device) {
    const std::vector<std::uint8_t> rgba = LIMN_TRY(bytes(device));
    Image image = Image::blank(size_, 3);
    for (std::size_t i = 0; i < size_.area(); ++i) std::copy_n(&rgba[i * 4], 3, &image.bytes[i * 3]);
    return image;
}

Result<std::vector<std::uint8_t>> read_bytes(Device& device, const Texture& texture) {
    return LIMN_TRY(submit_copy(device, texture)).bytes(device);
}

Result<Image> read_rgb(Device& device, const Texture& texture) {
    return LIMN_TRY(submit_copy(device, texture)).rgb(device);
}

Result<std::vector<float>> read_half_floats(Device& device, const Texture& texture) {
    const std::vector<std::uint8_t> bytes = LIMN_TRY(read_bytes(device, texture));
    std::vector<float> values(bytes.size() / 2);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = from_half(bytes[2 * i] | (bytes[(2 * i) + 1] << 8U));
    return values;
}

}  // namespace limn::gpu
