#pragma once

#include "control/mcp/tool_use.hpp"

/// The tools that find things in the pack's photo, and add them to design's pack. None reshapes or removes a region.
namespace limn::control::mcp {

[[nodiscard]] Result<Answer> propose_regions(const Use& use);
[[nodiscard]] Result<Answer> select_at_points(const Use& use);
[[nodiscard]] Result<Answer> find_similar(const Use& use);
[[nodiscard]] Result<Answer> keep_regions(const Use& use);

}  // namespace limn::control::mcp
