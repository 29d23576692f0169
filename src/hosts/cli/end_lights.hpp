#pragma once

#include "project/show_folder.hpp"

namespace limn::hosts {

/// Sends the fixtures of the show's last good fixtures.json dark and ends their streams, in place of an engine that
/// did not. If the file sends anything, that takes under a second.
void end_lights(const project::ShowFolder& show);

}  // namespace limn::hosts
