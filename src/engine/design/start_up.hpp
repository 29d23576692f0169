#pragma once

#include <functional>

#include "engine/design/scene_loader.hpp"
#include "engine/design/start_kind.hpp"
#include "engine/store/restart_points.hpp"

namespace limn::engine {

struct StartPlan {
    StartKind kind = StartKind::cold;
    bool has_two_legs = false;
    RepairPolicy repair_policy = RepairPolicy::none;
};

[[nodiscard]] inline Path draft_file(const ShowFolder& show) {
    return show.state() / "design.scene.json";
}

/// An empty file, which is there while the draft holds an agent's work.
inline Path agents_mark(const ShowFolder& show) {
    return show.state() / "design.by_agent";
}

struct FirstDesign {
    /// Its scene has a pack. Its report has all that went wrong, also where something else could stand in.
    LoadResult attempt;
    bool is_draft = false;
    bool is_by_agent = false;
};

/// Chooses what each leg starts with, from scene.json (already read, as `file`), the restart points and the design
/// draft. `on_live` is called as soon as live's plan is known. Fails only if there is not even a pack.
[[nodiscard]] Result<FirstDesign> start_up(SceneLoader& scene_loader, RestartPoints& points, ParsedScene file,
                                           const StartPlan& plan,
                                           const std::function<void(std::shared_ptr<const render::Plan>)>& on_live);

}  // namespace limn::engine
