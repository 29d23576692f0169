#pragma once

#include <map>
#include <string>

namespace limn::project {

/// A group's name, by the id of the region that it stands in for.
using GroupsById = std::map<std::string, std::string>;

/// A scene or look in which each binding and post stage that selected one of these ids selects its group. The rest
/// stays as it was typed. So does a text that is not JSON.
[[nodiscard]] std::string with_groups_for_ids(std::string text, const GroupsById& groups);

}  // namespace limn::project
