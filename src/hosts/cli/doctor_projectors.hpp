#pragma once

#include <vector>

#include "hosts/cli/finding.hpp"
#include "project/show_folder.hpp"

namespace limn::hosts {

/// Asks all the show's projectors at once for their power, lamp hours and errors. It switches none.
[[nodiscard]] std::vector<Finding> examine_projectors(const project::ShowFolder& show);

}  // namespace limn::hosts
