#pragma once

#include "project/show_folder.hpp"
#include "state/scene_state.hpp"

/// The first release kept its state in separate files: live.json, playlist.state.json and others.
namespace limn::state {

struct MigratedState {
    /// By the name of each scene file.
    std::map<std::string, SceneState> scenes;
    /// What session.json holds.
    Knobs session_knobs;
    /// That release had one draft for the whole folder. It belongs to the scene file that played last.
    std::string owner_of_draft;
};

/// Gives nothing if there are no such files. It writes nothing.
[[nodiscard]] std::optional<MigratedState> read_separate_files(const project::ShowFolder& show);
[[nodiscard]] Result<> move_shared_draft(const project::ShowFolder& show, const std::string& owner);
/// Call it once state.json holds their content.
[[nodiscard]] Result<> remove_separate_files(const project::ShowFolder& show);

}  // namespace limn::state
