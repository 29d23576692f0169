#pragma once

#include "state/frozen_look.hpp"
#include "state/scene_state.hpp"

/// One scene file's part of state.json.
namespace limn::state {

/// Every look that the snapshot names, with live's first.
[[nodiscard]] std::vector<show::LookPtr> looks_of(const show::Snapshot& snapshot);

/// `run` tells one run of the supervisor from the next. Times in a snapshot hold only within one run.
[[nodiscard]] nlohmann::json scene_state_json(const SceneState& state, std::int64_t run);
/// `find_look` gives the look with an id, or null, and such a look is left out. The state is whole only if no error was
/// reported.
[[nodiscard]] SceneState read_scene_state(const json::Node& node, std::int64_t run,
                                          const std::function<show::LookPtr(const std::string&)>& find_look);

}  // namespace limn::state
