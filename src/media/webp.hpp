#pragma once

#include "formats/clip.hpp"
#include "formats/picture_file.hpp"

/// FFmpeg cannot decode an animated WebP, so libwebp reads both kinds.
namespace limn::media {

[[nodiscard]] Result<DecodedPicture> decode_webp(std::string_view file);
/// As Texels::rgba. It holds the whole file in memory.
[[nodiscard]] Result<std::unique_ptr<Clip>> open_animated_webp(const MediaFile& file);

}  // namespace limn::media
