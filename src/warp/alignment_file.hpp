#pragma once

#include <optional>
#include <string>

#include "formats/json.hpp"
#include "warp/alignment.hpp"

namespace limn::warp {

/// Reads alignment.json, and the field that it names from `folder`. Any error gives nothing, but a field that cannot
/// be read only warns.
[[nodiscard]] std::optional<Warp> read_alignment(const Path& file, const Path& folder, Report& report);

/// A field's file is named by its content, so that alignment.json alone says which alignment is in force.
inline constexpr std::string_view field_file_prefix = "alignment-field-";
[[nodiscard]] std::string field_file_name(const Field& field);
[[nodiscard]] nlohmann::json field_json(const Field& field);

/// The content of alignment.json.
[[nodiscard]] nlohmann::json alignment_json(const Alignment& alignment);
[[nodiscard]] std::string alignment_text(const Alignment& alignment);
/// With the field itself, as changed_alignment takes it.
[[nodiscard]] nlohmann::json whole_alignment_json(const Alignment& alignment);

/// `current`, with the keys that `change` has. Corners sent alone carry the handles with the picture, and a new
/// handle with no anchor is anchored where it stands, so that adding it moves nothing. Bad values are reported.
[[nodiscard]] Alignment changed_alignment(const Warp& current, const json::Node& change);

/// The warp of an old `projectorCalibration` matrix. Nothing if it is not set; one that is unusable warns.
[[nodiscard]] std::optional<Warp> migrate_calibration(const Path& file, Report& report);

}  // namespace limn::warp
