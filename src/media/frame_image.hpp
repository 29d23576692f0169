#pragma once

#include "formats/image.hpp"
#include "formats/planes.hpp"
#include "media/ffmpeg.hpp"

namespace limn::media {

/// A decoded still as RGBA with straight alpha. Its colours are converted from `space` to sRGB, as
/// images/convert_frame.wgsl converts a video's.
[[nodiscard]] Result<Image> image_of(AVFrame& frame, const ColorSpace& space);

}  // namespace limn::media
