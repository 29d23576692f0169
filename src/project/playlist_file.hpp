#pragma once

#include "project/look_folder.hpp"
#include "project/look_request_json.hpp"

namespace limn::project {

/// Fails if the whole is wrong. Warnings go to `report`.
[[nodiscard]] Result<show::Playlist> parse_playlist(const std::string& text, const std::string& origin, Report& report);
/// Also fails if it has no good entry and no good line in its schedule.
[[nodiscard]] Result<show::Playlist> read_playlist(const Path& file, Report& report);
/// What is wrong with each entry and line that has no length, and whose look is missing or is not a timed piece.
[[nodiscard]] std::vector<Error> missing_lengths(const show::Playlist& playlist, const std::string& origin,
                                                 const LookFolder& looks);
/// `playlist` with the hours, days, place and schedule of `other`, in its text too. It is nothing if that changes
/// nothing, or would leave nothing to play.
[[nodiscard]] std::optional<show::Playlist> with_times_of(const show::Playlist& other, show::Playlist playlist);

}  // namespace limn::project
