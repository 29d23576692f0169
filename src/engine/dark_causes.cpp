#include "engine/dark_causes.hpp"

#include "engine/engine.hpp"
#include "scene/evaluator.hpp"

namespace limn::engine {
namespace {

bool is_all_muted(const scene::Scene& scene, const Knobs& knobs) {
    if (knobs.overrides.empty() || scene.bindings.empty()) return false;
    const bool any_solo = scene::has_solo(scene, knobs);
    return std::ranges::all_of(scene.bindings, [&](const scene::Binding& binding) {
        return scene::mixed_level(binding, knobs, any_solo) == 0;
    });
}

}  // namespace

std::vector<state::DarkCause> dark_causes(const WallState& wall) {
    std::vector<state::DarkCause> causes;
    const auto add_if = [&](bool holds, const char* reason, const char* message) {
        if (holds) causes.push_back({reason, message});
    };
    add_if(wall.settings.is_blacked_out, "blackout", "the blackout is on");
    add_if(wall.settings.dimmer == 0, "dimmer", "the dimmer is at 0");
    add_if(wall.knobs.masters.brightness == 0, "brightness", "live's brightness is at 0");
    add_if(wall.is_outside_hours, "hours", "it is outside the playlist's hours");
    add_if(wall.is_between_scheduled_looks, "schedule", "the playlist has no entries, and no scheduled look is due");
    add_if(wall.scene != nullptr && is_all_muted(*wall.scene, wall.knobs), "muted", "every binding on live is muted");
    add_if(wall.scene == nullptr, "no_look", "live has no look");
    add_if(wall.is_hidden, "no_display", "the window is hidden, or its display is off");
    add_if(!wall.is_hidden && wall.are_only_disabled_left, "no_display",
           "no output in outputs.json is both enabled and on a display");
    if (wall.keep_out_fault)
        causes.push_back({"keep_out", "the keep-out cannot be used, so mend it or remove it: " + *wall.keep_out_fault});
    return causes;
}

std::vector<state::DarkCause> dark_at_cold_start(const project::ShowFolder& folder, const project::ParsedScene& file,
                                                 const project::OperatorState& session) {
    if (file.state != project::ParsedScene::State::whole) return {};
    const state::StateStore store(folder, project::RepairPolicy::none, 0);
    const state::StateStore::Content saved = store.content();
    show::StartPlan plan = show::plan_start(start_facts(
        saved, state::SceneFileRecord::hash_of(file.scene->text),
        {.has_two_legs = true, .has_playlist_flag = saved.scene.show.playlist.is_from_flag, .knobs = session.knobs}));
    std::shared_ptr<const scene::Scene> scene = file.scene;
    if (!plan.prefers_scene_file && !plan.state.points.empty()) {
        const project::ParsedScene point =
            state::thaw(state::FrozenLook::of(plan.state.points.front().look), store.objects());
        if (point.state == project::ParsedScene::State::whole) scene = point.scene;
    }
    const auto& playlist = plan.state.playlist.armed;
    const show::Calendar calendar = playlist ? playlist->playlist.calendar : show::Calendar{};
    return dark_causes({.settings = session.settings,
                        .knobs = plan.knobs,
                        .scene = scene.get(),
                        .is_outside_hours = !calendar.period_at(unix_ms() / 1000, machine_time_zone()).is_open()});
}

}  // namespace limn::engine
