#pragma once

#include <string_view>

#include "base/error.hpp"
#include "formats/media_file.hpp"

/// FFmpeg shows what there is of a GIF that is cut off, and says nothing. These fail for one, and pass any other file.
namespace limn::media {

[[nodiscard]] Result<> check_gif_is_whole(std::string_view file);
[[nodiscard]] Result<> check_gif_is_whole(const MediaFile& file);

}  // namespace limn::media
