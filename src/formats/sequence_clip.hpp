#pragma once

#include <memory>

#include "formats/clip.hpp"

namespace limn {

/// A folder of numbered pictures, as Texels::rgba at the size of the first. Errors name the picture, but no folder.
[[nodiscard]] Result<std::unique_ptr<Clip>> open_sequence(std::shared_ptr<const MediaFile> folder, double fps);

}  // namespace limn
