#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "platform/files.hpp"

namespace limn {

[[nodiscard]] int process_id();
/// The physical memory that this process uses now, or 0 if the system does not say.
[[nodiscard]] std::size_t resident_bytes();

/// Raises the soft limit on open files as far as the system allows, up to 10,240.
void raise_open_file_limit();
/// Returns the allocator's free pages to the system, where the C library can.
void release_free_memory();
/// Makes this process yield the CPU to others, such as a show that is playing.
void lower_priority();
void disable_core_dumps();

/// Replaces this process with `program`, and returns only if that fails. `argv` ends with a null pointer.
[[nodiscard]] Error replace_process(const Path& program, char* const* argv);

/// Writes `line`, which includes its newline, to the socket that Process::spawn gave this process as its standard
/// input. Never waits. Returns false if the socket is full or closed.
bool send_to_parent(std::string_view line);
/// Waits up to `timeout` for the standard input to be readable or closed. Nothing is read.
[[nodiscard]] bool parent_has_spoken(std::chrono::milliseconds timeout);
/// Waits for a line on the standard input, and reads no further. It is empty if that has closed.
[[nodiscard]] std::string read_line_from_parent();

/// The system's description of a signal, such as "Segmentation fault".
[[nodiscard]] std::string signal_name(int number);

}  // namespace limn
