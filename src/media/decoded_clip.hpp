#pragma once

#include <memory>

#include "media/frame_index.hpp"

namespace limn::media {

/// Whatever FFmpeg decodes, as Texels::planes in the format of its first frame, which this decodes. An animated
/// picture with a colour profile comes as Texels::rgba.
[[nodiscard]] Result<std::unique_ptr<Clip>> decoded_clip(std::shared_ptr<const MediaFile> file, FrameIndex frame_index,
                                                         std::optional<int> stream_id = {});

}  // namespace limn::media
