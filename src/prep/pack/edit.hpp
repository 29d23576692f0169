#pragma once

#include "formats/json.hpp"
#include "prep/pack/pack_folder.hpp"

namespace limn::prep {

enum class Action : std::uint8_t { add, reshape, split, merge, remove, undo, relief };

/// Makes one edit, other than an undo, to a copy of the pack in `folder`. Wrong params go to their report, which the
/// caller checks before the result.
[[nodiscard]] Result<std::vector<Change>> edit(Draft& draft, Action action, const json::Node& params,
                                               const PackFolder& folder);

}  // namespace limn::prep
