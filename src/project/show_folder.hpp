#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "platform/files.hpp"

namespace limn::project {

class ShowLock;

/// Where a show's files are, and how they are written. All paths are absolute.
struct ShowFolder {
    Path scene;
    /// Used in place of the scene's own `pack`.
    std::optional<Path> pack;
    Path effects;
    /// Set in an engine that may write. Each write checks that it still holds.
    std::shared_ptr<ShowLock> lock;
    /// Other folders in which a scene that comes over the protocol may name clips. Each is absolute and normal.
    std::vector<Path> media;

    /// The show is where the scene file really is, after any links. The file may be missing if the show has played
    /// before.
    [[nodiscard]] static Result<ShowFolder> locate(const Path& scene, const std::optional<Path>& pack = {},
                                                   const std::optional<Path>& effects = {},
                                                   const std::vector<Path>& media = {});

    [[nodiscard]] Path root() const { return scene.parent_path(); }
    [[nodiscard]] Path session() const { return root() / "session.json"; }
    [[nodiscard]] Path alignment() const { return root() / "alignment.json"; }
    [[nodiscard]] Path outputs() const { return root() / "outputs.json"; }
    /// That of an output in outputs.json.
    [[nodiscard]] Path alignment_of(const std::string& id) const { return root() / "outputs" / id / "alignment.json"; }
    /// A saved look that is played as a scene file has the keep-out of its show.
    [[nodiscard]] Path keep_out() const;
    [[nodiscard]] Path playlist() const { return root() / "playlist.json"; }
    [[nodiscard]] Path cues() const { return root() / "cues.json"; }
    [[nodiscard]] Path projectors() const { return root() / "projectors.json"; }
    [[nodiscard]] Path fixtures() const { return root() / "fixtures.json"; }
    [[nodiscard]] Path looks() const { return root() / "looks"; }
    /// What the engine keeps for itself.
    [[nodiscard]] Path state_dir() const { return root() / ".wzrd"; }
    [[nodiscard]] Path status() const { return state_dir() / "status.json"; }
    [[nodiscard]] Path history() const { return state_dir() / "history"; }
    /// Each scene file in the folder has a draft of its own.
    [[nodiscard]] Path draft() const { return state_dir() / ("design." + scene.filename().string()); }
    /// Where a scene's `pack` leads.
    [[nodiscard]] Path pack_folder(const std::string& as_typed) const;

    /// Fails if another engine has taken the folder, or it is gone. The engine never makes it again by itself, since
    /// that would be in the way of whoever puts the real one back.
    [[nodiscard]] Result<> check_may_write() const;
    /// Writes a file in state_dir(), which it keeps out of version control, since the token is there.
    [[nodiscard]] Result<> write_state_file(const Path& file, std::string_view bytes, unsigned mode = 0666) const;

    /// Copies a file that is about to be replaced into the history. A missing file is no error.
    [[nodiscard]] Result<> keep_in_history(const Path& file) const;
    [[nodiscard]] Result<> add_to_history(const std::string& name, std::string_view content) const;
    /// Writes one of the author's files. What it held goes to the history.
    [[nodiscard]] Result<> replace(const Path& file, std::string_view text) const;
    /// Moves one of the author's files to the history. A missing file is no error.
    [[nodiscard]] Result<> remove(const Path& file) const;
};

}  // namespace limn::project
