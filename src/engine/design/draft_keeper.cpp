#include "engine/design/draft_keeper.hpp"

#include "base/limits.hpp"

namespace limn::engine {

void DraftKeeper::begin(const FirstDesign& first) {
    set_text(first.attempt.scene->text);
    if (!first.is_draft) file_hash_ = hash_;
    is_by_agent_ = first.is_by_agent;
}

void DraftKeeper::set_text(const std::string& text) {
    text_ = std::make_shared<std::string>(text);
    hash_ = SceneFileState::hash_of(text);
}

void DraftKeeper::edit(const std::string& text, Actor actor) {
    if (text == *text_) return;
    is_by_agent_ = awaits_adoption() || actor == Actor::agent;
    set_text(text);
    save();
}

void DraftKeeper::displace(const std::string& text, Actor actor) {
    if (text == *text_) return;
    if (is_unsaved())
        disk_.append([show = show_, old = text_] { return show.add_to_history(draft_file(show).filename(), *old); });
    is_by_agent_ = false;
    edit(text, actor);
}

void DraftKeeper::note_saved() {
    if (std::exchange(file_hash_, hash_) != hash_) save();
}

void DraftKeeper::save() const {
    const auto write = [show = show_, text = text_, is_ours = has_two_legs_,
                        is_marked = awaits_adoption()]() -> Result<> {
        // With one leg, a draft is left from another run.
        if (!is_ours) LIMN_TRY(show.keep_in_history(draft_file(show)));
        // The mark comes before the draft and goes after it, so that no crash leaves an agent's draft without it.
        if (is_marked && !path_exists(agents_mark(show))) LIMN_TRY(save_file(show, agents_mark(show), ""));
        const bool is_saved = read_text(show.scene, limits::json_bytes) == *text;
        LIMN_TRY(is_saved ? remove_saved_file(show, draft_file(show)) : save_file(show, draft_file(show), *text));
        return is_marked ? Result<>() : remove_saved_file(show, agents_mark(show));
    };
    disk_.write("draft", write);
}

}  // namespace limn::engine
