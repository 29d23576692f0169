#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/geometry.hpp"

namespace limn::hosts {

/// A display that is plugged in and switched on.
struct Display {
    /// It holds in this process only, and may change when the display is plugged in again.
    std::uint32_t id = 0;
    std::string name;
    Size pixels;
    double refresh_hz = 0;
    bool is_primary = false;
    /// Such as HDMI-1. Empty where the system does not say, as on macOS.
    std::string connector;
    /// Its place on the desktop, in the window system's units.
    Rect bounds;
};

/// By its index, its name, its connector, or a part of its name that only one has, in any case. With no choice, the
/// primary.
[[nodiscard]] Result<Display> choose_display(std::span<const Display> displays, std::string_view choice);

/// Whether they are one display, or one mirrors at least a part of the other.
[[nodiscard]] bool share_pixels(const Display& one, const Display& other);
/// Whether a show there would leave no room for the browser: it is the only display, or the others mirror it.
[[nodiscard]] bool is_whole_desktop(const Display& display, std::span<const Display> displays);

/// For messages: its name in quotes, and its connector unless the name has that.
[[nodiscard]] std::string describe(const Display& display);

}  // namespace limn::hosts
