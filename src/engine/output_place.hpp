#pragma once

#include <array>
#include <optional>

#include "base/display_name.hpp"
#include "base/limits.hpp"

namespace limn::engine {

/// Where the host has put an output.
struct OutputPlace {
    /// The display that it fills. Nothing while it has none, and in a window or offscreen.
    std::optional<DisplayName> display;
    /// Why it is on no display, if it should be on one.
    std::optional<std::string> problem;

    bool operator==(const OutputPlace&) const = default;
};
/// By slot.
using OutputPlaces = std::array<OutputPlace, limits::outputs>;

}  // namespace limn::engine
