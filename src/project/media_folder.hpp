#pragma once

#include <string>

#include "project/show_folder.hpp"

/// The show's clips, in its folder media.
namespace limn::project::media_folder {

struct Entry {
    /// From the show's folder, or absolute in one of ShowFolder::media.
    Path path;
    std::uintmax_t bytes = 0;
    /// Above 0 for a folder of numbered pictures.
    std::size_t pictures = 0;
};

[[nodiscard]] std::vector<Entry> list(const ShowFolder& show);

/// Whether a file may be uploaded under this name: it is no path, and is not hidden.
[[nodiscard]] bool is_file_name(std::string_view name);

/// Adds to an upload for `folder`, which an `offset` of 0 begins.
[[nodiscard]] Result<> receive(const Path& folder, const std::string& name, std::int64_t offset,
                               std::string_view bytes);
/// Moves an upload into its folder, or into the folder `sequence` there, beside any of the same name. Gives its path
/// from the show's folder.
[[nodiscard]] Result<Path> finish(const Path& folder, const std::string& name, const std::string& sequence);

}  // namespace limn::project::media_folder
