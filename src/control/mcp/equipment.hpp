#pragma once

#include "control/mcp/engine_link.hpp"

namespace limn::control::mcp {

/// A few lines on the show's projectors and lights, which no tool changes. Empty for one projector and no lights.
[[nodiscard]] Result<std::string> equipment_summary(EngineLink& engine);

}  // namespace limn::control::mcp
