#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "control/mcp/engine_link.hpp"

namespace limn::control::mcp {

/// As tools/list gives them.
[[nodiscard]] const nlohmann::json& tool_list();

/// The result of tools/call. Only an unknown tool is an error here: all else is told to the model in the result.
[[nodiscard]] Result<nlohmann::json> call_tool(EngineLink& engine, const std::string& name,
                                               const nlohmann::json& arguments);

}  // namespace limn::control::mcp
