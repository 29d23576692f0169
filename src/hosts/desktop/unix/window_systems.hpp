#pragma once

#include <memory>
#include <optional>

#include "hosts/desktop/window_system.hpp"

namespace limn::hosts {

/// Each of these two is for when SDL has started with that video driver.
[[nodiscard]] std::unique_ptr<WindowSystem> open_x11();
[[nodiscard]] std::unique_ptr<WindowSystem> open_wayland();

/// How many displays the session's Wayland compositor has, or nothing if there is none. It does not need SDL.
[[nodiscard]] std::optional<std::size_t> count_wayland_outputs();

}  // namespace limn::hosts
