#pragma once

#include <nlohmann/json_fwd.hpp>

#include "formats/image.hpp"

namespace limn::control {

/// A photo at this size, as the protocol's Jpeg.
[[nodiscard]] Result<nlohmann::json> photo_payload(Image photo, Size size);
/// The same of a file of any kind that limn reads, upright and no wider than this.
[[nodiscard]] Result<nlohmann::json> read_photo_payload(const Path& file, int width);

}  // namespace limn::control
