#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "platform/process.hpp"

/// Child processes that use the desktop for the app. SDL and PortMidi can each serve one user in a process, and a
/// driver that hangs or crashes must not take the show with it.
///
/// `displays` and `sound` answer each line that they are sent with a line of JSON, as in devices.get. After the line
/// `active`, the first shows each display's name on it, and the second measures the chosen input.
/// `folder` opens the system's dialog, and sends {"folder"}, {"problem"} or {}.
namespace limn::hosts {

inline constexpr std::string_view desktop_helper_flag = "--desktop-helper";
/// The first two end by themselves when they have been sent nothing for this long.
inline constexpr std::chrono::seconds helper_idle_timeout{4};

[[nodiscard]] Result<Process> start_desktop_helper(const std::string& kind);
/// The child's whole life. Gives its exit code.
[[nodiscard]] int run_desktop_helper(std::string_view kind);

}  // namespace limn::hosts
