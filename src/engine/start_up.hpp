#pragma once

#include "engine/scene_loader.hpp"
#include "engine/show_files.hpp"
#include "project/output_settings.hpp"

namespace limn::engine {

/// What is read before the GPU is open, so that after a crash the two happen at once.
struct StartFiles {
    /// `run` tells one run of the supervisor from the next. Unless `may_write`, the engine writes nothing by itself.
    [[nodiscard]] static StartFiles read(const project::ShowFolder& folder, bool may_write, std::int64_t run = 0);

    /// Fails if neither the scene file nor a restart point could give a picture.
    [[nodiscard]] Result<> check_has_scene() const;

    project::RepairPolicy policy;
    project::ShowReader reader;
    project::ParsedScene scene;
    project::OutputSettings settings;
    std::unique_ptr<state::StateStore> store;
};

struct StartOptions {
    show::StartKind kind = show::StartKind::cold;
    bool has_two_legs = false;
    bool has_playlist_flag = false;
    Path playlist_file;
    project::RepairPolicy policy = project::RepairPolicy::none;
    /// Those of session.json.
    Knobs knobs;
};

/// `scene_hash` is that of the scene file as it is now.
[[nodiscard]] show::StartFacts start_facts(const state::StateStore::Content& saved, std::int64_t scene_hash,
                                           const StartOptions& options);

/// All that a start loads after live's look.
struct StartResult {
    show::StartPlan plan;
    /// Its scene has a pack. Its report has all that went wrong, also where something else could stand in.
    LoadResult design;
    bool is_draft = false;
    bool is_draft_by_agent = false;
    std::vector<std::int64_t> unadopted;
    state::SceneFileRecord record;
    FileStamps cue_files;
    FileStamps playlist_files;
};

/// Loads what show::plan_start chooses, and then design. `file` is the scene file, already read. `on_live` is called as
/// soon as live's look and the playlist are known. It fails only if there is not even a pack. For the edit queue's
/// thread.
[[nodiscard]] Result<StartResult> start_up(SceneLoader& loader, const state::StateStore& store,
                                           project::ParsedScene file, const StartOptions& options,
                                           const std::function<void(const show::StartPlan&)>& on_live);

}  // namespace limn::engine
