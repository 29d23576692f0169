#pragma once

#include "formats/picture_file.hpp"

namespace limn::media {

/// HEIC or AVIF: the primary picture, put together from its tiles, with its alpha.
[[nodiscard]] Result<DecodedPicture> decode_heif(std::string_view file, PictureUse use);
/// TGA, EXR, BMP, DPX, GIF and the like. A video is refused.
[[nodiscard]] Result<DecodedPicture> decode_with_ffmpeg(std::string_view file, PictureUse use);

}  // namespace limn::media
