#include "state/draft_keeper.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace limn::state {

void DraftKeeper::begin(const std::string& text, bool is_draft, bool is_by_agent, std::vector<std::int64_t> unadopted) {
    set_text(text);
    if (!is_draft) file_hash_ = hash_;
    is_by_agent_ = is_by_agent;
    unadopted_ = std::move(unadopted);
}

void DraftKeeper::set_text(const std::string& text) {
    text_ = std::make_shared<std::string>(text);
    hash_ = SceneFileRecord::hash_of(text);
}

void DraftKeeper::edit(const std::string& text, bool is_by_agent) {
    if (text == *text_) return;
    const bool builds_on_agents_work = awaits_adoption();
    if (!builds_on_agents_work) ancestors_.clear();
    set_text(text);
    is_by_agent_ = builds_on_agents_work || is_by_agent || std::ranges::contains(unadopted_, hash_);
    if (is_by_agent) remember_as_unadopted();
    save();
}

void DraftKeeper::remember_as_unadopted() {
    constexpr std::size_t max_remembered = 128;
    if (!awaits_adoption()) return;
    for (std::vector<std::int64_t>* hashes : {&unadopted_, &ancestors_}) {
        std::erase(*hashes, hash_);
        if (hashes->size() >= max_remembered) hashes->erase(hashes->begin());
        hashes->push_back(hash_);
    }
}

void DraftKeeper::note_promoted() {
    remember_as_unadopted();
    if (awaits_adoption()) save();
}

void DraftKeeper::displace(const std::string& text, bool is_by_agent) {
    if (text == *text_) return;
    if (is_unsaved()) {
        const std::scoped_lock lock(displaced_->mutex);
        displaced_->texts.push_back(text_);
    }
    is_by_agent_ = false;
    edit(text, is_by_agent);
}

void DraftKeeper::note_saved(const std::string& text) {
    const std::int64_t hash = SceneFileRecord::hash_of(text);
    const bool is_adopted = hash == hash_ && awaits_adoption();
    std::erase_if(unadopted_, [&](std::int64_t each) {
        return each == hash || (is_adopted && std::ranges::contains(ancestors_, each));
    });
    if (std::exchange(file_hash_, hash) != hash) save();
}

Result<> DraftKeeper::move_to_history(Displaced& displaced, const project::ShowFolder& show) {
    std::unique_lock lock(displaced.mutex);
    for (; !displaced.texts.empty(); displaced.texts.pop_front()) {
        const auto text = displaced.texts.front();
        lock.unlock();
        LIMN_TRY(show.add_to_history(show.draft().filename(), *text));
        lock.lock();
    }
    return {};
}

void DraftKeeper::save() const {
    const auto write = [&store = store_, text = text_, displaced = displaced_, has_two_legs = has_two_legs_,
                        is_by_agent = awaits_adoption(), unadopted = unadopted_]() -> Result<> {
        const project::ShowFolder& show = store.objects().show();
        // On a full disk this fails, and the old draft stays where it is.
        LIMN_TRY(move_to_history(*displaced, show));
        // With one leg, a draft is left from another run.
        if (!has_two_legs) LIMN_TRY(show.keep_in_history(show.draft()));
        // The mark is set before the draft and cleared after it, so that no crash leaves an agent's draft without it.
        if (is_by_agent) LIMN_TRY(store.set_agents_work(true, unadopted));
        const bool is_saved = read_text(show.scene, limits::json_bytes) == *text;
        LIMN_TRY(is_saved ? project::remove_saved_file(show, show.draft())
                          : project::save_file(show, show.draft(), *text));
        return store.set_agents_work(is_by_agent, unadopted);
    };
    writer_.write("draft", write);
}

}  // namespace limn::state
