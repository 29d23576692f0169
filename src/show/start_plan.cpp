#include "show/start_plan.hpp"

namespace limn::show {
namespace {

/// Whether there is evidence that the newest look ended the last engine.
bool is_newest_look_to_blame(const StartFacts& facts) {
    const Snapshot& saved = facts.saved;
    if (saved.points.empty()) return false;
    if (facts.kind >= StartKind::fall_back) return true;
    if (saved.standing == Standing::unseen || saved.standing == Standing::proven) return false;
    if (facts.kind == StartKind::after_crash) return true;
    // A look that hangs the machine or exhausts its memory does so at once. A playlist's looks are on probation so
    // often that this would be chance.
    return saved.standing == Standing::on_probation &&
           !is_same_look(saved.playlist.current_look(), saved.points.front().look);
}

void drop_newest_look(StartPlan& plan) {
    Snapshot& state = plan.state;
    PlaylistProgress& progress = state.playlist;
    if (progress.current && is_same_look(progress.current_look(), state.points.front().look)) {
        // Otherwise it would end the engine again in each round. The playlist's last good look is given more chances.
        ArmedPlaylist without = *progress.armed;
        without.looks[progress.current->look] = fail(Code::invalid, "it was playing when the engine crashed");
        if (without.check_has_look()) progress.armed = std::make_shared<ArmedPlaylist>(std::move(without));
        if (progress.has_begun_step()) ++progress.step;
        progress.current.reset();
    }
    // With no look to go back to, the wall would be black.
    if (state.points.size() < 2) return;
    plan.dropped.push_back(state.points.front().look);
    state.points.erase(state.points.begin());
    state.standing = Standing::proven;
    state.is_saved_look = false;
}

void choose_knobs(StartPlan& plan, const StartFacts& facts) {
    std::vector<RestartPoint>& points = plan.state.points;
    plan.knobs = facts.knobs;
    if (!points.empty() && plan.dropped.empty()) {
        // All scene files share the masters, and another may have played since this one.
        points.front().knobs.masters = facts.knobs.masters;
        if (facts.were_knobs_edited || facts.is_live_look_lost) points.front().knobs = facts.knobs;
    }
    if (!points.empty()) plan.knobs = points.front().knobs;
    const auto clean = [&](Knobs& knobs) {
        if (facts.kind == StartKind::cold) drop_solos(knobs);
        if (facts.kind == StartKind::last_resort) knobs = {.masters = knobs.masters};
    };
    clean(plan.knobs);
    for (RestartPoint& point : points) clean(point.knobs);
}

/// Keeps each control's value. A note's end may have come while no engine listened, so none stays held.
ControlStates restored_controls(const Snapshot& saved) {
    ControlStates controls = saved.controls;
    for (auto [control, state] : saved.controls.all()) {
        if (!saved.taken_at) state = {.values = state.values};
        controls.restore(control, std::move(state));
    }
    controls.release_notes(Control::any, saved.taken_at.value_or(Instant{}));
    return controls;
}

}  // namespace

void drop_solos(Knobs& knobs) {
    for (auto& [binding, values] : knobs.overrides) values.erase(std::string(Knobs::solo));
    std::erase_if(knobs.overrides, [](const auto& entry) { return entry.second.empty(); });
}

StartPlan plan_start(StartFacts facts) {
    const bool is_cold = facts.kind == StartKind::cold;
    if (is_cold) facts.saved.taken_at.reset();
    StartPlan plan{.state = facts.saved};
    Snapshot& state = plan.state;
    if (is_newest_look_to_blame(facts)) drop_newest_look(plan);
    choose_knobs(plan, facts);

    // With two legs, only an edit that was made while no engine ran goes straight to live. With one leg, all do.
    plan.prefers_scene_file = facts.has_two_legs
                                  ? is_cold && facts.was_scene_edited
                                  : facts.kind < StartKind::fall_back && (is_cold || !state.is_saved_look);

    plan.prefers_scene_file |= facts.is_live_look_lost;

    state.controls = restored_controls(state);
    if (!state.taken_at) {
        for (SavedClock* clock : {&state.live_clock, &state.design_clock})
            *clock = {.time = {.bpm = clock->time.bpm}, .scene_bpm = clock->scene_bpm};
    }

    plan.starts_playlist = facts.has_playlist_flag && !state.taken_at;
    const bool ends_with_run = !facts.has_two_legs || state.playlist.is_from_flag;
    if (is_cold && ends_with_run && !plan.starts_playlist) state.playlist = {};
    if (plan.starts_playlist && state.playlist.armed) state.playlist.state = PlaylistProgress::State::playing;
    state.playlist.is_from_flag |= plan.starts_playlist;
    plan.reads_playlist = plan.starts_playlist || (!facts.has_two_legs && state.playlist.armed);
    plan.rearms_cues = is_cold || !facts.has_two_legs;
    return plan;
}

void StartPlan::load_live(const Load& load) {
    std::vector<RestartPoint>& points = state.points;
    const auto try_scene_file = [&] {
        live = load(nullptr);
        if (!live) return;
        const bool replaces_crashed_look = state.taken_at && !dropped.empty() && !is_same_look(live, dropped.front());
        has_fallen_back = prefers_scene_file ? replaces_crashed_look : !points.empty();
        // A look that never proved itself is no place to go back to.
        if (state.standing != Standing::proven && !points.empty()) points.erase(points.begin());
        points.insert(points.begin(), {without_gpu_memory(live), knobs});
        state.standing = Standing::proven;
        state.is_saved_look = false;
    };
    if (prefers_scene_file) try_scene_file();
    for (std::size_t index = 0; !live && index < points.size(); ++index) {
        live = load(points[index].look);
        has_fallen_back = index > 0 || !dropped.empty();
        if (!live || index == 0) continue;
        for (const RestartPoint& point : std::span(points).first(index)) dropped.push_back(point.look);
        points.erase(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(index));
        state.standing = Standing::proven;
    }
    if (!live && !prefers_scene_file) try_scene_file();
}

void StartPlan::use_playlist(ArmedPlaylist armed, std::uint32_t seed) {
    PlaylistProgress& progress = state.playlist;
    if (progress.armed && !armed.check_has_look()) return;
    if (!progress.armed || progress.armed->playlist.text != armed.playlist.text) {
        progress = {.state = starts_playlist ? PlaylistProgress::State::playing : progress.state,
                    .seed = seed,
                    .is_from_flag = progress.is_from_flag,
                    .closed_at = progress.closed_at};
    }
    // The flag starts the playlist as an operator would, which ends an override of its hours.
    if (starts_playlist) progress.overridden.reset();
    progress.armed = std::make_shared<ArmedPlaylist>(std::move(armed));
}

void StartPlan::use_cues(ArmedCues armed) {
    for (auto& [name, look] : armed.looks) {
        const auto saved = state.cues.looks.find(name);
        if (saved != state.cues.looks.end() && saved->second && (!rearms_cues || !look)) look = saved->second;
    }
    state.cues = std::move(armed);
}

}  // namespace limn::show
