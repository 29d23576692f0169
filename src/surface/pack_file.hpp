#pragma once

#include <optional>

#include "formats/report.hpp"
#include "platform/file_stamps.hpp"
#include "surface/pack.hpp"

namespace limn::surface {

/// Reads a pack folder: pack.json, its masks and its maps. Any error gives nothing. A mask that `earlier` has from
/// the same bytes is not decoded again, which makes it quick to follow an edit of one region.
[[nodiscard]] std::optional<Pack> load_pack(const Path& folder, Report& report, FileStamps& files,
                                            const Pack* earlier = nullptr);

/// A pack's files as one string of bytes, and back. `file` leads the messages.
[[nodiscard]] std::string archive_of(const Pack& pack);
[[nodiscard]] std::optional<Pack> load_archive(std::string_view bytes, const Path& file, Report& report);

}  // namespace limn::surface
