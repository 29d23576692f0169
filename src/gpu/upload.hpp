#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "gpu/commands.hpp"

namespace limn::gpu {

/// One texture's content on its way to the GPU. A worker fills it, so the thread that draws only records a copy.
class Upload {
public:
    [[nodiscard]] static Result<std::unique_ptr<Upload>> create(Device& device, const TextureSpec& spec);

    /// `stride` is the bytes from one row to the next. It waits until the GPU has taken the content before, without
    /// holding up other threads.
    [[nodiscard]] Result<> fill(const std::uint8_t* texels, std::ptrdiff_t stride);

    /// Once after each fill. This must outlive `commands`.
    void record(Commands& commands, const Texture& to);

private:
    friend class Commands;

    Upload(Device& device, const TextureSpec& spec);

    Device& device_;
    std::size_t row_bytes_;
    std::size_t padded_row_bytes_;
    std::size_t rows_;
    Buffer buffer_;
    /// wgpu aborts if a buffer is mapped between the recording of a copy and its submission.
    std::atomic<bool> is_being_recorded_ = false;
    Upload* recorded_before_ = nullptr;
};

/// Gives a texture all its texels, with no padding, in a submission of its own. It waits, but no other thread does.
[[nodiscard]] Result<> upload_once(Device& device, const Texture& texture, std::span<const std::byte> texels);

}  // namespace limn::gpu
