#pragma once

#include <memory>

#include "media/timeline.hpp"

namespace limn::media {

/// Whatever FFmpeg decodes, as Texels::rgba: upright, and with square pixels.
[[nodiscard]] Result<std::unique_ptr<Clip>> decoded_clip(std::unique_ptr<Container> container, Timeline timeline);

}  // namespace limn::media
