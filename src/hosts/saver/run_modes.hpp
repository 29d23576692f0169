#pragma once

#include <optional>

#include "base/clock.hpp"
#include "base/geometry.hpp"
#include "hosts/saver/preferences.hpp"
#include "platform/signals.hpp"

/// The ways in which limn-saver runs.
namespace limn::hosts {

struct Sequence {
    Path folder;
    Size size;
    double start_s = 0;
    int frames = 1;
};

/// The end of a run that the user has not ended.
struct Deadline {
    [[nodiscard]] bool has_passed() const { return was_signalled() || (at && steady_now() >= *at); }

    std::optional<Instant> at;
};

[[nodiscard]] Result<> save_to_files(const Preferences& preferences, const Sequence& sequence);

/// In a window of this size, or with none over every monitor until any input.
[[nodiscard]] Result<> save_on_desktop(const Preferences& preferences, std::optional<Size> windowed, Deadline deadline);

/// In another program's X11 window until that is gone, or with none on the root window.
[[nodiscard]] Result<> save_in_x_window(const Preferences& preferences, std::optional<unsigned long> id,
                                        Deadline deadline);

}  // namespace limn::hosts
