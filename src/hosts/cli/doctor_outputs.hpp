#pragma once

#include <vector>

#include "hosts/cli/finding.hpp"
#include "hosts/window/window_output_host.hpp"
#include "project/show_folder.hpp"

namespace limn::hosts {

/// Where each output of the show's outputs.json would be shown. `default_display` is for the first, if that names no
/// display.
[[nodiscard]] std::vector<Finding> examine_outputs(const project::ShowFolder& show, const OutputOptions& options,
                                                   const DisplayName& default_display,
                                                   std::span<const Display> displays);

}  // namespace limn::hosts
