#pragma once

#include <optional>
#include <string>

#include "base/json.hpp"
#include "warp/alignment.hpp"

namespace limn::warp {

/// Reads alignment.json. Any error gives nothing.
[[nodiscard]] std::optional<Warp> read_alignment(const Path& file, Report& report);

/// The content of alignment.json.
[[nodiscard]] nlohmann::json alignment_json(const Alignment& alignment);
[[nodiscard]] std::string alignment_text(const Alignment& alignment);

/// `current`, with the keys that `change` has. Corners sent alone carry the handles with the picture, and a new
/// handle with no anchor is anchored where it stands, so that adding it moves nothing. Bad values are reported.
[[nodiscard]] Alignment changed_alignment(const Warp& current, const json::Node& change);

/// The warp of an old `projectorCalibration` matrix. Nothing if it is not set; one that is unusable warns.
[[nodiscard]] std::optional<Warp> migrate_calibration(const Path& file, Report& report);

}  // namespace limn::warp
