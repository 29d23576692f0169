#pragma once

#include "control/mcp/tool_use.hpp"

/// The tools that read design's timed piece, and cut it to its sound.
namespace limn::control::mcp {

[[nodiscard]] Result<Answer> get_piece(const Use& use);
[[nodiscard]] Result<Answer> set_piece(const Use& use);
[[nodiscard]] Result<Answer> set_keys(const Use& use);

}  // namespace limn::control::mcp
