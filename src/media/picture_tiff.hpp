#pragma once

#include "formats/picture_file.hpp"

namespace limn::media {

/// The first picture in the file.
[[nodiscard]] Result<DecodedPicture> decode_tiff(std::string_view file, PictureUse use);

}  // namespace limn::media
