#pragma once

#include <cmath>
#include <set>

#include "show/environment.hpp"
#include "show/playlist_progress.hpp"

namespace limn::show {

/// Finds the playlist's entry that comes next, and keeps its look loaded. The PlaylistRunner takes it to live.
class EntryLoader {
public:
    struct Search {
        std::shared_ptr<const ArmedPlaylist> armed;
        std::uint32_t seed = 0;
        /// The step that the search began at, and the one that it has reached, with its entry.
        std::uint64_t from = 0;
        std::uint64_t step = 0;
        std::size_t index = 0;
        /// The time that there is for the entry.
        double available_s = 0;
        /// The time that the entry needs, and the least that a piece needed which was passed over as too long.
        double needed_s = 0;
        double too_long_s = INFINITY;
        bool is_done = false;
        /// Null once done if no entry can play.
        LookPtr look;
    };

    explicit EntryLoader(Environment& environment) : environment_(environment) {}

    /// Searches from this step on, unless it has done so and the answer would be the same.
    void update(const PlaylistProgress& progress, std::uint64_t from, double available_s);
    /// The next update searches again.
    void drop_search() { search_.reset(); }
    /// Forgets all that it knows of a playlist.
    void reset();

    /// Null until the search is done.
    [[nodiscard]] std::shared_ptr<const Search> found() const {
        return search_ && search_->is_done ? search_ : nullptr;
    }
    [[nodiscard]] LookPtr loaded_look() const { return search_ ? search_->look : nullptr; }
    void refresh(const LookPtr& look);
    [[nodiscard]] std::vector<SkippedLook> skipped(const Playlist& playlist) const;
    /// The entry is not played again.
    void note_rollback(std::size_t index, const std::string& cause);

private:
    /// Tries one entry after another until a look loads.
    void go_on(const std::shared_ptr<Search>& search);
    void skip(std::size_t index, const std::string& cause);

    Environment& environment_;
    /// A load whose search has been replaced finds its pointer expired.
    std::shared_ptr<Search> search_;
    /// The causes, by index.
    std::map<std::size_t, std::string> skipped_;
    std::set<std::size_t> rolled_back_;
};

}  // namespace limn::show
