#pragma once

namespace limn {

/// From here on, SIGINT and SIGTERM only ask the program to stop.
void catch_signals();
[[nodiscard]] bool was_signalled();

}  // namespace limn
