#pragma once

#include "formats/picture_file.hpp"
#include "media/ffmpeg.hpp"

namespace limn::media {

/// A decoded still as RGBA with straight alpha. A photo is converted to sRGB, as images/convert_frame.wgsl converts
/// video. With `has_profile`, that is left to the profile.
[[nodiscard]] Result<Image> image_of(AVFrame& frame, PictureUse use, bool has_profile);

}  // namespace limn::media
