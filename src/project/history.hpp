#pragma once

#include <chrono>
#include <vector>

#include "platform/files.hpp"

/// The folder of files that the engine has replaced or removed. Each is called TIME-NAME, and the versions of one name
/// never push out those of another.
namespace limn::project::history {

using Time = std::chrono::sys_seconds;

inline constexpr std::size_t max_recent_versions = 20;
inline constexpr std::uintmax_t max_bytes = std::uintmax_t{256} << 20;

struct Version {
    Path file;
    std::string name;
    Time time;
    std::uintmax_t bytes = 0;
};

/// Does nothing if the newest version of this name has the same content. For any thread.
[[nodiscard]] Result<> add(const Path& folder, const std::string& name, std::string_view content);
/// Moves a file in, without reading it.
[[nodiscard]] Result<> move_in(const Path& folder, const Path& file);

/// The files to remove, of versions that are given oldest first. Each name keeps its most recent versions, and older
/// ones ever more thinly. Past `budget` the oldest go, but a name's last version goes only after all others.
[[nodiscard]] std::vector<Path> surplus(std::vector<Version> versions, Time now, std::uintmax_t budget = max_bytes);

}  // namespace limn::project::history
