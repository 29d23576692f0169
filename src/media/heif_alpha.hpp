#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace limn::media {

/// The item of a HEIC or AVIF file that is the alpha of the item `picture`. FFmpeg lists it, but does not tell it from
/// a depth map. Any bytes at all are safe here.
[[nodiscard]] std::optional<std::int64_t> heif_alpha_item(std::string_view file, std::int64_t picture);
/// The same for an animated file: the id of its alpha track.
[[nodiscard]] std::optional<int> heif_alpha_track(std::string_view file);

}  // namespace limn::media
