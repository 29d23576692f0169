#pragma once

#include "formats/clip.hpp"

namespace limn::media {

/// An OpenVideo. HAP stays compressed if it may, libwebp decodes WebP, and FFmpeg all else.
[[nodiscard]] Result<std::unique_ptr<Clip>> open_video(const std::shared_ptr<const MediaFile>& file,
                                                       bool keeps_compressed);

}  // namespace limn::media
