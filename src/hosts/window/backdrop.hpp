#pragma once

#include <utility>

#include "hosts/desktop/window.hpp"
#include "hosts/window/display_claim.hpp"

namespace limn::hosts {

/// The supervisor's black window under the engine's, so that the desktop never shows. It leaves the GPU alone.
class Backdrop {
public:
    /// It opens at once, if its display is there.
    Backdrop(Desktop& desktop, DisplayClaim claim);

    /// Handles events, without waiting. False once the user has asked to quit.
    [[nodiscard]] bool poll();

    /// Goes back on top. While the show was above it, a window manager may have put its panels above it too.
    void raise();
    /// Whether it has gone on top since this was last asked.
    [[nodiscard]] bool take_was_raised() { return std::exchange(was_raised_, false); }

    [[nodiscard]] const DisplayName& display() const { return claim_.name(); }

private:
    void follow_display();

    Desktop& desktop_;
    DisplayClaim claim_;
    Window window_;
    bool was_raised_ = false;
};

}  // namespace limn::hosts
