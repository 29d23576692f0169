#pragma once

#include <optional>

#include "formats/report.hpp"
#include "platform/file_stamps.hpp"
#include "surface/pack.hpp"

namespace limn::surface {

/// Reads a pack folder: pack.json and its masks. Any error gives nothing.
[[nodiscard]] std::optional<Pack> load_pack(const Path& folder, Report& report, FileStamps& files);

/// A pack's files as one, and back.
[[nodiscard]] std::string archive_of(const Pack& pack);
[[nodiscard]] std::optional<Pack> load_archive(const Path& file, Report& report);

}  // namespace limn::surface
