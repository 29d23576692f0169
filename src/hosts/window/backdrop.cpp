#include "hosts/window/backdrop.hpp"

#include <SDL3/SDL.h>

namespace limn::hosts {

Result<Backdrop> Backdrop::open(const Desktop& desktop, DisplayName display) {
    // Only X11 can show a window's pixels with no renderer.
    if (std::string_view(SDL_GetCurrentVideoDriver()) == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    Backdrop backdrop(desktop, std::move(display));
    backdrop.window_ = LIMN_TRY(Window::open({.title = "limn backdrop", .is_backdrop = true}));
    SDL_DisableScreenSaver();
    SDL_HideCursor();
    std::ignore = backdrop.poll();
    return backdrop;
}

bool Backdrop::poll() {
    bool needs_paint = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) return false;
        needs_paint |= event.type == SDL_EVENT_WINDOW_EXPOSED || event.type == SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED;
    }
    const auto display = claim_.find(desktop_.displays());
    if (const std::uint32_t id = display ? display->id : 0; std::exchange(shown_on_, id) != id) {
        window_->hide();
        if (display) window_->show_on(*display);
        needs_paint = true;
    }
    if (needs_paint && display) window_->paint_black();
    return true;
}

}  // namespace limn::hosts
