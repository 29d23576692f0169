#pragma once

namespace limn {

/// From here on, SIGINT and SIGTERM only ask the program to stop.
void catch_signals();
[[nodiscard]] bool was_signalled();
/// From here on, they end the program again. A signal that was caught is forgotten.
void stop_catching_signals();
/// Sends SIGTERM to this process.
void interrupt_this_process();

}  // namespace limn
