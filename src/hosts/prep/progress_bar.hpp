#pragma once

namespace limn::hosts {

/// Shows long work as a bar on the standard error from now on, if that is a terminal.
void show_progress_on_terminal();

}  // namespace limn::hosts
