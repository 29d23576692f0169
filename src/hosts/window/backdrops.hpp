#pragma once

#include <map>
#include <utility>

#include "hosts/desktop/window.hpp"
#include "hosts/window/display_claims.hpp"

namespace limn::hosts {

/// The supervisor's black windows under the engine's, so that the desktop never shows. They leave the GPU alone.
class Backdrops {
public:
    Backdrops(Desktop& desktop, DisplayClaims::Rules rules) : desktop_(desktop), claims_(std::move(rules)) {}

    /// One opens at once on each of these displays that is there.
    void cover(std::span<const ClaimedDisplay> claims);
    /// As they have followed their displays since.
    [[nodiscard]] std::vector<ClaimedDisplay> claims() const { return claims_.saved(); }

    /// Handles events, without waiting. False once the user has asked to quit.
    [[nodiscard]] bool poll();

    /// They go back on top. While the show was above them, a window manager may have put its panels above them too.
    void raise();
    /// The connectors of those that have gone on top since this was last asked.
    [[nodiscard]] std::vector<std::string> take_raised() { return std::exchange(raised_, {}); }

private:
    void follow_displays();

    Desktop& desktop_;
    DisplayClaims claims_;
    /// By the display's id, so that one stays up when its display passes to another output.
    std::map<std::uint32_t, Window> windows_;
    std::vector<std::string> raised_;
};

}  // namespace limn::hosts
