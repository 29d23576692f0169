#pragma once

#include <memory>

#include "media/frame_index.hpp"

namespace limn::media {

/// Whatever FFmpeg decodes, as Texels::rgba: upright, and with square pixels.
[[nodiscard]] Result<std::unique_ptr<Clip>> decoded_clip(std::unique_ptr<Container> container, FrameIndex frame_index);

}  // namespace limn::media
