#pragma once

#include "formats/json.hpp"
#include "show/playlist.hpp"

namespace limn::project {

/// Reads the keys that a playlist's entry, a line of its schedule and a cue share.
[[nodiscard]] show::LookRequest read_look_request(const json::Node& node);
[[nodiscard]] show::Length read_seconds(const json::Node& node);

/// It is an error if the name could be a path.
[[nodiscard]] std::string read_look_name(const json::Node& node);
[[nodiscard]] bool is_look_name(std::string_view name);

}  // namespace limn::project
