#pragma once

#include <optional>
#include <string>

#include "base/json.hpp"
#include "warp/alignment.hpp"

namespace limn::warp {

/// Reads alignment.json. Any error gives nothing.
[[nodiscard]] std::optional<Warp> read_alignment(const Path& file, Report& report);

/// The text of alignment.json.
[[nodiscard]] std::string alignment_text(const Alignment& alignment);

/// The warp of an old `projectorCalibration` matrix. Nothing if it is not set; one that is unusable warns.
[[nodiscard]] std::optional<Warp> migrate_calibration(const Path& file, Report& report);

}  // namespace limn::warp
