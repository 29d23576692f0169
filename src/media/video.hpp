#pragma once

#include "formats/clip.hpp"

namespace limn::media {

/// An OpenVideo. HAP, HAP Alpha and HAP Q stay compressed if they may, and FFmpeg decodes all else.
[[nodiscard]] Result<std::unique_ptr<Clip>> open_video(std::shared_ptr<const MediaFile> file, bool keeps_compressed);

}  // namespace limn::media
