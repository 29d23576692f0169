#pragma once

#include "project/session_file.hpp"
#include "project/show_reader.hpp"
#include "show/show.hpp"
#include "state/status_file.hpp"

namespace limn::engine {

/// All that can hold the wall dark.
struct WallState {
    const show::Settings& settings;
    const Knobs& knobs;
    /// Null if live has no look.
    const scene::Scene* scene = nullptr;
    bool is_outside_hours = false;
    bool is_between_scheduled_looks = false;
    bool is_hidden = false;
    /// Why keep-out.png cannot be used.
    std::optional<std::string> keep_out_fault;
    /// Some output is not enabled, and none that is enabled is showing.
    bool are_only_disabled_left = false;
};

/// Empty if nothing does.
[[nodiscard]] std::vector<state::DarkCause> dark_causes(const WallState& wall);
/// What would hold the wall dark if the show were started now. `file` is its scene file. Nothing is written.
[[nodiscard]] std::vector<state::DarkCause> dark_at_cold_start(const project::ShowFolder& folder,
                                                               const project::ParsedScene& file,
                                                               const project::OperatorState& session);

}  // namespace limn::engine
