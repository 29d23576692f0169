#pragma once

#include <cstdint>
#include <span>

#include "formats/clip.hpp"

namespace limn::media {

/// Undoes a HAP frame's Snappy, whole or in chunks, and leaves the GPU's blocks. They must fill `blocks` exactly, and
/// be of the kind given. Any bytes at all are safe here.
[[nodiscard]] Result<> unpack_hap(std::span<const std::uint8_t> frame, Clip::Texels texels,
                                  std::span<std::uint8_t> blocks);

}  // namespace limn::media
