#include "state/draft_keeper.hpp"

#include "base/limits.hpp"

namespace limn::state {

void DraftKeeper::begin(const std::string& text, bool is_draft, bool is_by_agent) {
    set_text(text);
    if (!is_draft) file_hash_ = hash_;
    is_by_agent_ = is_by_agent;
}

void DraftKeeper::set_text(const std::string& text) {
    text_ = std::make_shared<std::string>(text);
    hash_ = SceneFileRecord::hash_of(text);
}

void DraftKeeper::edit(const std::string& text, bool is_by_agent) {
    if (text == *text_) return;
    is_by_agent_ = awaits_adoption() || is_by_agent;
    set_text(text);
    save();
}

void DraftKeeper::displace(const std::string& text, bool is_by_agent) {
    if (text == *text_) return;
    if (is_unsaved()) {
        writer_.append([show = store_.objects().show(), old = text_] {
            return show.add_to_history(show.draft().filename(), *old);
        });
    }
    is_by_agent_ = false;
    edit(text, is_by_agent);
}

void DraftKeeper::note_saved(const std::string& text) {
    const std::int64_t hash = SceneFileRecord::hash_of(text);
    if (std::exchange(file_hash_, hash) != hash) save();
}

void DraftKeeper::save() const {
    const auto write = [&store = store_, text = text_, is_ours = has_two_legs_,
                        is_by_agent = awaits_adoption()]() -> Result<> {
        const project::ShowFolder& show = store.objects().show();
        // With one leg, a draft is left from another run.
        if (!is_ours) LIMN_TRY(show.keep_in_history(show.draft()));
        // The mark is set before the draft and cleared after it, so that no crash leaves an agent's draft without it.
        if (is_by_agent) LIMN_TRY(store.set_draft_by_agent(true));
        const bool is_saved = read_text(show.scene, limits::json_bytes) == *text;
        LIMN_TRY(is_saved ? project::remove_saved_file(show, show.draft())
                          : project::save_file(show, show.draft(), *text));
        return store.set_draft_by_agent(is_by_agent);
    };
    writer_.write("draft", write);
}

}  // namespace limn::state
