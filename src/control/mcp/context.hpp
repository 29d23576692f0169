#pragma once

#include <string>

#include "control/mcp/engine_link.hpp"
#include "formats/json.hpp"
#include "formats/report.hpp"

namespace limn::control::mcp {

/// The text of get_scene_context, for its arguments. `report` is that of their document.
[[nodiscard]] Result<std::string> scene_context(EngineLink& engine, const json::Node& arguments, const Report& report);

}  // namespace limn::control::mcp
