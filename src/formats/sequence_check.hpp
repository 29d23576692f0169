#pragma once

#include <vector>

#include "formats/media_file.hpp"

namespace limn {

/// Why frames of a folder of numbered pictures cannot be shown, after the first, which open_sequence() decodes.
/// It reads only headers and end markers, and decodes the few pictures that those make doubtful.
/// Errors name the picture, but no folder.
[[nodiscard]] std::vector<Error> check_sequence(const MediaFile& folder);

}  // namespace limn
