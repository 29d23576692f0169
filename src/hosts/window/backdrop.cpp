#include "hosts/window/backdrop.hpp"

#include <SDL3/SDL.h>

#include "platform/log.hpp"

namespace limn::hosts {

Backdrop::Backdrop(Desktop& desktop, DisplayClaim claim)
    : desktop_(desktop),
      claim_(std::move(claim)),
      window_(desktop, {.title = "limn backdrop", .is_backdrop = true, .hides_pointer = true}) {
    follow_display();
}

bool Backdrop::poll() {
    bool needs_paint = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) return false;
        needs_paint |= event.type == SDL_EVENT_WINDOW_EXPOSED || event.type == SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED;
    }
    if (needs_paint) window_.paint_black();
    follow_display();
    return true;
}

void Backdrop::raise() {
    window_.reopen();
    follow_display();
}

void Backdrop::follow_display() {
    if (!desktop_.is_running()) return;
    const Result<bool> opened = window_.keep_on(claim_.find(desktop_.displays()));
    if (!opened) log::warning(opened.error().within("the backdrop").message);
    was_raised_ |= opened.value_or(false);
}

}  // namespace limn::hosts
