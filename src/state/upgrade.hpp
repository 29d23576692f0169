#pragma once

#include <vector>

#include "platform/files.hpp"
#include "scene/color_rules.hpp"

namespace limn::state {

/// Converts the show in `root` to version 2: its scenes, their drafts, its looks and its descriptors. The next start
/// finds the same look on live and the same work on design. It returns the files that changed, whose old texts are in
/// the history. If the show is playing, or one of its files cannot be read or written, nothing changes.
[[nodiscard]] Result<std::vector<Path>> upgrade_show(const Path& root, scene::Highlights highlights);

}  // namespace limn::state
