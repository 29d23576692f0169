#include "engine/state_saver.hpp"

#include "engine/loaded_look.hpp"
#include "state/scene_state_json.hpp"

namespace limn::engine {

using namespace std::chrono_literals;

void StateSaver::note_change(show::Change change) {
    using enum show::Change;
    std::chrono::milliseconds interval = 300ms;
    if (change == take || change == arrival || change == playlist || change == cues) interval = 0ms;
    // A sensor that never rests would otherwise wear the disk all night.
    if (change == control_value) interval = 2s;
    // A sound card drifts by a few milliseconds in this time, which is all that a crash can then lose.
    if (change == clock_trim) interval = 5s;
    due_at_ = std::min<Instant>(due_at_, saved_at_ + interval);
}

void StateSaver::tick() {
    const Instant now = steady_now();
    // After a crash the playlist's place is worked out from the clock. After a power cut it is the one last saved.
    const bool is_playing = parts_.show.playlist().progress().state == show::PlaylistProgress::State::playing &&
                            !parts_.show.playlist().is_off();
    if (now >= due_at_ || (is_playing && now - saved_at_ >= 15s)) save(Reason::change);
}

state::MediaKeeper::Files StateSaver::media_of(const show::Snapshot& snapshot) const {
    std::vector<show::LookPtr> looks = parts_.show.loaded_looks();
    looks.append_range(state::looks_of(snapshot));
    state::MediaKeeper::Files files;
    std::set<std::string> ids;
    for (const show::LookPtr& look : looks) {
        const state::FrozenLook& frozen = state::FrozenLook::of(look);
        if (!frozen.scene) continue;
        for (const auto& [path, media] : frozen.scene->media) {
            // A file that was reopened with new content is not the one that the look names.
            if (media && std::ranges::contains(frozen.media_ids, media->id()) && ids.insert(media->id()).second)
                files.push_back(media);
        }
    }
    return files;
}

void StateSaver::save(Reason reason) {
    due_at_ = Instant::max();
    saved_at_ = steady_now();
    if (reason == Reason::deleted) must_copy_again_ = true;
    const show::Show& show = parts_.show;
    const project::OperatorState session{*show.switcher().newest_leg(show.now()).knobs, show.settings(),
                                         parts_.settings};

    const show::Snapshot snapshot = show.snapshot(reason == Reason::stopping);
    parts_.writer.write("state", [this, snapshot, knobs = session.knobs, media = media_of(snapshot)]() -> Result<> {
        LIMN_TRY(parts_.store.update([&](state::StateStore::Content& content) {
            content.scene.show = snapshot;
            content.session_knobs = knobs;
        }));
        parts_.media.keep(media, must_copy_again_.exchange(false));
        return {};
    });

    if (std::exchange(session_, session) == session && reason == Reason::change) return;
    parts_.writer.write("session", [folder = parts_.store.objects().show(), session]() -> Result<> {
        const std::string text = project::session_text(session);
        if (read_text(folder.session(), limits::json_bytes) == text) return {};
        return project::save_file(folder, folder.session(), text);
    });
}

}  // namespace limn::engine
