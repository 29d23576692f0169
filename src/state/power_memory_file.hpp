#pragma once

#include <map>

#include "pjlink/power_policy.hpp"
#include "project/show_folder.hpp"

/// What the engine remembers of switching each projector, by its id. It has no password.
namespace limn::state {

using PowerMemories = std::map<std::string, pjlink::PowerPolicy::Memory>;

/// Write it at least this often, since its age says how long limn has been down.
inline constexpr std::chrono::minutes power_memory_period{10};

[[nodiscard]] Result<> write_power_memories(const project::ShowFolder& show, const PowerMemories& memories);
/// None if the file is damaged or over eight hours old. By then, a projector that is on has more likely been switched
/// on by somebody than missed its closing.
[[nodiscard]] PowerMemories read_power_memories(const project::ShowFolder& show);

}  // namespace limn::state
