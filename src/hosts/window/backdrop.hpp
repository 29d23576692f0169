#pragma once

#include <memory>

#include "hosts/desktop/window.hpp"
#include "hosts/window/display_claim.hpp"

namespace limn::hosts {

/// The supervisor's black window under the engine's, so that the desktop never shows. It leaves the GPU alone.
class Backdrop {
public:
    [[nodiscard]] static Result<Backdrop> open(const Desktop& desktop, DisplayName display);

    /// Handles events, without waiting. False once the user has asked to quit.
    [[nodiscard]] bool poll();

private:
    Backdrop(const Desktop& desktop, DisplayName display) : desktop_(desktop), claim_(std::move(display)) {}

    const Desktop& desktop_;
    DisplayClaim claim_;
    std::unique_ptr<Window> window_;
    std::uint32_t shown_on_ = 0;
};

}  // namespace limn::hosts
