#pragma once

#include "project/look_request_json.hpp"
#include "show/cue_list.hpp"

namespace limn::project {

/// Reads the `on` of a cue.
[[nodiscard]] Control read_trigger(const json::Node& on);
/// Reads the list under "cues". It is whole only if no error was reported.
[[nodiscard]] show::CueList read_cue_list(const json::Node& list);
/// Any error gives nothing.
[[nodiscard]] std::optional<show::CueList> parse_cue_file(std::string_view text, const Path& origin, Report& report);
/// A missing file is an empty list. Any error gives nothing.
[[nodiscard]] std::optional<show::CueList> read_cue_file(const Path& file, Report& report);
[[nodiscard]] std::string cue_file_text(const show::CueList& list);

}  // namespace limn::project
