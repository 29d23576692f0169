#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.hpp"
#include "platform/files.hpp"

/// Makes shows: from nothing, or as copies of the examples.
namespace limn::hosts {

enum class FirstScene : std::uint8_t { glowing, dark };

/// With a pack, it has the starter looks and their playlist. With none, it has one region of this size, and `first`
/// says what is on it. Nothing is written if any of its files is there already.
[[nodiscard]] Result<> write_new_show(const Path& folder, const std::optional<Path>& pack, Size size, FirstScene first);

/// Sorted.
[[nodiscard]] std::vector<std::string> example_names();
/// Where the user's copies of the examples are, unless they ask for another place.
[[nodiscard]] Path example_copies_folder();
/// What is there already may hold the user's edits, and stays.
[[nodiscard]] Result<> copy_example(const std::string& name, const Path& to);
/// Whether a copy has several outputs and none names a display. It then plays in windows, so one screen shows all.
[[nodiscard]] bool has_unplaced_outputs(const Path& example);

/// The installed schemas' folder, ending in a slash.
[[nodiscard]] std::string schemas_url();

}  // namespace limn::hosts
