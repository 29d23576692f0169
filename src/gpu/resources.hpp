#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/geometry.hpp"
#include "gpu/device.hpp"

/// GPU memory. Each is checked against the device's budget before it is made, and its label leads the refusal.
namespace limn::gpu {

class Buffer {
public:
    Buffer() = default;

    [[nodiscard]] static Result<Buffer> create(Device& device, std::string_view label, WGPUBufferUsage usage,
                                               std::size_t bytes);

    template <class T>
    [[nodiscard]] static Result<Buffer> holding(Device& device, std::string_view label, WGPUBufferUsage usage,
                                                std::span<const T> items) {
        Buffer buffer = LIMN_TRY(create(device, label, usage, items.size_bytes()));
        buffer.write(items);
        return buffer;
    }

    /// Takes effect before the next submission.
    template <class T>
    void write(std::span<const T> items) const {
        if (!items.empty()) wgpuQueueWriteBuffer(queue_, get(), 0, items.data(), items.size_bytes());
    }

    template <class T>
    void write_one(const T& item) const {
        write(std::span(&item, 1));
    }

    [[nodiscard]] WGPUBuffer get() const { return buffer_.get(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    WGPUQueue queue_ = nullptr;
    std::size_t bytes_ = 0;
    Device::Reservation reservation_;
    Handle<WGPUBuffer, wgpuBufferRelease> buffer_;
};

struct TextureSpec {
    std::string_view label;
    Size size;
    /// R, RG or RGBA in 8 bits, or as floats; or BC1, BC3 or BC7, with sides that are multiples of 4.
    WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
    /// Above 0, an array. At 0, a render target unless it is compressed.
    std::uint32_t layers = 0;

    [[nodiscard]] bool is_compressed() const;
    /// These two count blocks of 4 by 4 texels if it is compressed.
    [[nodiscard]] std::size_t row_bytes() const;
    [[nodiscard]] std::size_t rows() const { return size.height / (is_compressed() ? 4 : 1); }
    [[nodiscard]] std::size_t bytes() const;
};

class Texture {
public:
    Texture() = default;

    [[nodiscard]] static Result<Texture> create(Device& device, const TextureSpec& spec);

    [[nodiscard]] WGPUExtent3D layer_extent() const;
    /// One whole layer, with no padding.
    void write(std::uint32_t layer, std::span<const std::uint8_t> texels) const;

    [[nodiscard]] WGPUTexture get() const { return texture_.get(); }
    [[nodiscard]] WGPUTextureView view() const { return view_.get(); }
    [[nodiscard]] Size size() const { return spec_.size; }
    [[nodiscard]] const TextureSpec& spec() const { return spec_; }
    [[nodiscard]] std::size_t bytes() const { return spec_.bytes(); }

private:
    WGPUQueue queue_ = nullptr;
    TextureSpec spec_;
    Device::Reservation reservation_;
    Handle<WGPUTexture, wgpuTextureRelease> texture_;
    TextureView view_;
};

/// A row's bytes in a buffer that a texture is copied to or from.
[[nodiscard]] constexpr std::size_t padded_for_copy(std::size_t row_bytes) {
    return (row_bytes + 255) / 256 * 256;
}

/// Bilinear, and clamped to the edge.
[[nodiscard]] Sampler linear_sampler(const Device& device);

}  // namespace limn::gpu
