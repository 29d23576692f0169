#pragma once

#include <cstdint>
#include <vector>

#include "base/image.hpp"
#include "gpu/resources.hpp"

/// These wait for the GPU: for stills, vetting and tests.
namespace limn::gpu {

/// An RGBA8Unorm target, without its alpha.
[[nodiscard]] Result<Image> read_rgb(Device& device, const Texture& texture);

/// Every channel of an RGBA16Float target.
[[nodiscard]] Result<std::vector<float>> read_half_floats(Device& device, const Texture& texture);

/// Any target's texels, with no padding.
[[nodiscard]] Result<std::vector<std::uint8_t>> read_bytes(Device& device, const Texture& texture);

}  // namespace limn::gpu
