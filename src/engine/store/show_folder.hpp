#pragma once

#include <optional>

#include "platform/files.hpp"

namespace limn::engine {

/// Where a show's files are. All are absolute.
struct ShowFolder {
    Path scene;
    /// In place of the scene's own `pack`.
    std::optional<Path> pack;
    Path effects;

    /// The show is where the scene file really is, after any links. It may be missing if the show has played before.
    [[nodiscard]] static Result<ShowFolder> locate(const Path& scene, const std::optional<Path>& pack = {},
                                                   const std::optional<Path>& effects = {});

    [[nodiscard]] Path root() const { return scene.parent_path(); }
    [[nodiscard]] Path session() const { return root() / "session.json"; }
    [[nodiscard]] Path alignment() const { return root() / "alignment.json"; }
    [[nodiscard]] Path playlist() const { return root() / "playlist.json"; }
    [[nodiscard]] Path cues() const { return root() / "cues.json"; }
    /// What the engine keeps for itself.
    [[nodiscard]] Path state() const { return root() / ".wzrd"; }
    /// Of the restart points. Each scene file in a folder has its own.
    [[nodiscard]] Path state_dir() const;
    [[nodiscard]] Path status() const { return state() / "status.json"; }

    /// Keeps other engines out for as long as the result lives. In a read-only folder there is nothing to
    /// guard: that warns, and gives an empty result.
    [[nodiscard]] Result<FileDescriptor> lock() const;
    /// The folder was deleted or moved, and another now stands in its place.
    [[nodiscard]] bool has_outlived(const FileDescriptor& lock) const;

    /// Copies a file that is about to be replaced into the bounded history. A missing file is no error.
    [[nodiscard]] Result<> keep_in_history(const Path& file) const;
    [[nodiscard]] Result<> add_to_history(const std::string& name, std::string_view content) const;
    /// Writes one of the author's files. What it held goes to the history.
    [[nodiscard]] Result<> replace(const Path& file, std::string_view text) const;
    /// Likewise. A missing file is no error.
    [[nodiscard]] Result<> remove(const Path& file) const;
};

/// The engine never makes a show's folder again by itself: it would be in the way of whoever puts the real one back.
[[nodiscard]] Result<> check_show_is_there(const Path& root);

}  // namespace limn::engine
