#pragma once

#include <map>
#include <memory>
#include <string>

#include "engine/autopilot/look_shelf.hpp"
#include "engine/autopilot/playlist.hpp"

namespace limn::engine {

/// A playlist with its looks, as they all were when it was started. No later edit to a file changes it.
struct PlaylistSnapshot {
    using Look = Result<std::shared_ptr<const scene::Scene>>;

    /// `files` gets all that was read.
    [[nodiscard]] static PlaylistSnapshot gather(Playlist playlist, ShowReader& reader, const Path& pack_in_use,
                                                 FileStamps& files);
    /// As save() left it, with the playlist that Progress holds. A look that is lost is a bad entry.
    [[nodiscard]] static PlaylistSnapshot restore(Playlist playlist, const ShowFolder& show, RepairPolicy repair_policy,
                                                  std::shared_ptr<const surface::Pack> at_hand);
    [[nodiscard]] Result<> save(const ShowFolder& show) const;

    [[nodiscard]] Result<std::shared_ptr<const render::Plan>> build(std::size_t index, PlanLoader& plans) const;

    Playlist playlist;
    std::map<std::string, Look> looks;
};

/// Of a playlist file and the look files that it names, as they are now. `files` gets them.
[[nodiscard]] std::int64_t hash_playlist_files(const Path& playlist, const ShowFolder& show, FileStamps& files);

}  // namespace limn::engine
