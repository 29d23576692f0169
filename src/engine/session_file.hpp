#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/report.hpp"
#include "scene/knobs.hpp"

namespace limn::engine {

/// Reads the knobs in session.json, clamped. Any error gives nothing.
[[nodiscard]] std::optional<scene::Knobs> read_session(const Path& file, Report& report);

}  // namespace limn::engine
