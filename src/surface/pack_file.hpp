#pragma once

#include <optional>

#include "base/file_stamps.hpp"
#include "base/report.hpp"
#include "surface/pack.hpp"

namespace limn::surface {

/// Reads a pack folder: pack.json, its masks and identity.json. Any error gives nothing.
[[nodiscard]] std::optional<Pack> load_pack(const Path& folder, Report& report, FileStamps& files);

}  // namespace limn::surface
