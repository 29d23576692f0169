#include "hosts/window/backdrops.hpp"

#include <SDL3/SDL.h>

#include <set>

#include "platform/log.hpp"

namespace limn::hosts {

void Backdrops::cover(std::span<const ClaimedDisplay> claims) {
    claims_.restore(claims);
    follow_displays();
}

bool Backdrops::poll() {
    bool needs_paint = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) return false;
        needs_paint |= event.type == SDL_EVENT_WINDOW_EXPOSED || event.type == SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED;
    }
    if (needs_paint) {
        for (auto& [id, window] : windows_) window.paint_black();
    }
    follow_displays();
    return true;
}

void Backdrops::raise() {
    for (auto& [id, window] : windows_) window.raise();
    follow_displays();
}

void Backdrops::follow_displays() {
    if (!desktop_.is_running()) return;
    const WindowSpec spec{.title = "limn backdrop", .is_backdrop = true, .hides_pointer = true};
    std::set<std::uint32_t> covered;
    for (const DisplayClaims::Placement& placement : claims_.place(desktop_.displays())) {
        const std::optional<Display>& display = placement.display;
        if (!display) continue;
        covered.insert(display->id);
        const Result<bool> opened = windows_.try_emplace(display->id, desktop_, spec).first->second.keep_on(display);
        if (!opened) log::warning(opened.error().within("the backdrop").message);
        if (opened.value_or(false)) raised_.push_back(display->connector);
    }
    std::erase_if(windows_, [&](const auto& each) { return !covered.contains(each.first); });
}

}  // namespace limn::hosts
