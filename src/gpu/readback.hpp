#pragma once

#include <cstdint>
#include <vector>

#include "formats/image.hpp"
#include "gpu/commands.hpp"
#include "gpu/readable_buffer.hpp"

namespace limn::gpu {

/// A target's texels on their way to the CPU. One thread may record it and another wait for it.
class Readback {
public:
    [[nodiscard]] static Result<Readback> record(Device& device, Commands& commands, const Texture& texture);

    /// Once `commands` have been submitted. These wait, without holding up other threads.
    [[nodiscard]] Result<std::vector<std::uint8_t>> bytes(const Device& device);
    [[nodiscard]] Result<Image> rgb(const Device& device);

private:
    Size size_;
    std::size_t row_bytes_ = 0;
    ReadableBuffer buffer_;
};

// These record, submit and wait: for stills, vetting and tests.

/// An RGBA8Unorm target, without its alpha.
[[nodiscard]] Result<Image> read_rgb(Device& device, const Texture& texture);

/// Every channel of an RGBA16Float target.
[[nodiscard]] Result<std::vector<float>> read_half_floats(Device& device, const Texture& texture);

/// Any target's texels, with no padding.
[[nodiscard]] Result<std::vector<std::uint8_t>> read_bytes(Device& device, const Texture& texture);

}  // namespace limn::gpu
