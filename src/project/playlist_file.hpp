#pragma once

#include "project/look_request_json.hpp"

namespace limn::project {

/// Fails if the whole is wrong. Warnings go to `report`.
[[nodiscard]] Result<show::Playlist> parse_playlist(const std::string& text, const std::string& origin, Report& report);
/// Also fails if it has no good entry.
[[nodiscard]] Result<show::Playlist> read_playlist(const Path& file, Report& report);
/// `playlist` with the hours of `other`, in its text too.
[[nodiscard]] show::Playlist with_hours_of(const show::Playlist& other, show::Playlist playlist);

}  // namespace limn::project
