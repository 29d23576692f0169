#include "show/entry_loader.hpp"

namespace limn::show {

void EntryLoader::update(const PlaylistProgress& progress, std::uint64_t from, double available_s) {
    const bool would_fit_another = search_ && std::isfinite(search_->too_long_s) && search_->too_long_s <= available_s;
    if (search_ && search_->from == from && search_->needed_s <= available_s && !would_fit_another) return;
    search_ = std::make_shared<Search>(
        Search{.armed = progress.armed, .seed = progress.seed, .from = from, .step = from, .available_s = available_s});
    go_on(search_);
}

void EntryLoader::reset() {
    search_.reset();
    skipped_.clear();
    rolled_back_.clear();
}

void EntryLoader::go_on(const std::shared_ptr<Search>& search) {
    const Playlist& playlist = search->armed->playlist;
    search->needed_s = 0;
    // Shuffled, it takes up to two rounds to meet every entry.
    for (; search->step < search->from + (2 * playlist.entries.size()); ++search->step) {
        const std::size_t index = search->index = playlist.index_at(search->step, search->seed);
        if (rolled_back_.contains(index)) continue;
        const Result<LookPtr> look = search->armed->look_at(index);
        if (!look) {
            skip(index, look.error().message);
            continue;
        }
        const double needed_s = playlist.entries[index]->uncut_s(**look);
        if (needed_s > search->available_s) {
            search->too_long_s = std::min(search->too_long_s, needed_s);
            continue;
        }
        search->needed_s = needed_s;
        environment_.load(*look, [this, index, weak = std::weak_ptr(search)](const Result<LookPtr>& loaded) {
            const auto wanted = weak.lock();
            if (!wanted) return;
            if (loaded) {
                skipped_.erase(index);
                wanted->look = *loaded;
                wanted->is_done = true;
            } else {
                skip(index, loaded.error().message);
                ++wanted->step;
                go_on(wanted);
            }
            environment_.on_change(Change::playlist);
        });
        return;
    }
    search->is_done = true;
}

void EntryLoader::skip(std::size_t index, const std::string& cause) {
    if (std::exchange(skipped_[index], cause) != cause)
        environment_.log(Notice::warning, fmt::format("the playlist skips entries[{}]: {}", index, cause));
}

void EntryLoader::note_rollback(std::size_t index, const std::string& cause) {
    rolled_back_.insert(index);
    skip(index, cause);
    search_.reset();
}

void EntryLoader::refresh(const LookPtr& look) {
    if (is_same_look(loaded_look(), look)) search_->look = look;
}

std::vector<SkippedLook> EntryLoader::skipped(const Playlist& playlist) const {
    std::vector<SkippedLook> list;
    for (const auto& [index, cause] : skipped_) {
        const Playlist::Entry& entry = playlist.entries[index];
        list.push_back({index, entry ? std::optional(entry->look) : std::nullopt, cause});
    }
    return list;
}

}  // namespace limn::show
