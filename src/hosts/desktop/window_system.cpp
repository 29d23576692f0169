#include "hosts/desktop/window_system.hpp"

#include <SDL3/SDL.h>

#include <cmath>

namespace limn::hosts {

std::vector<Display> WindowSystem::displays() {
    int count = 0;
    SDL_DisplayID* ids = SDL_GetDisplays(&count);
    std::vector<Display> displays;
    for (const SDL_DisplayID id : std::span(ids, count)) {
        const SDL_DisplayMode* mode = SDL_GetDesktopDisplayMode(id);
        const char* name = SDL_GetDisplayName(id);
        SDL_Rect bounds{};
        if (mode == nullptr || name == nullptr || !SDL_GetDisplayBounds(id, &bounds)) continue;
        const auto in_pixels = [&](int points) {
            return static_cast<int>(std::lround(mode->pixel_density * static_cast<float>(points)));
        };
        displays.push_back({.id = id,
                            .name = name,
                            .pixels = {in_pixels(mode->w), in_pixels(mode->h)},
                            .refresh_hz = mode->refresh_rate,
                            .is_primary = id == SDL_GetPrimaryDisplay(),
                            .bounds = {bounds.x, bounds.y, bounds.x + bounds.w, bounds.y + bounds.h}});
    }
    SDL_free(ids);
    return displays;
}

void WindowSystem::show_fullscreen(SDL_Window* window, const Display& display, bool /*is_backdrop*/) {
    const auto centred = static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(display.id));
    SDL_SetWindowPosition(window, centred, centred);
    SDL_SetWindowFullscreen(window, true);
    SDL_ShowWindow(window);
}

bool WindowSystem::is_minimised(SDL_Window* window) {
    return (SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED) != 0;
}

void WindowSystem::destroy(SDL_Window* window) {
    SDL_DestroyWindow(window);
}

void WindowSystem::paint_black(SDL_Window* window) {
    SDL_Surface* surface = SDL_GetWindowSurface(window);
    if (surface != nullptr && SDL_ClearSurface(surface, 0, 0, 0, 1)) SDL_UpdateWindowSurface(window);
}

void WindowSystem::paint(SDL_Window* window, const Image& picture) {
    SDL_Surface* surface = SDL_GetWindowSurface(window);
    if (surface == nullptr || Size{surface->w, surface->h} != picture.size) return;
    if (SDL_ConvertPixels(surface->w, surface->h, SDL_PIXELFORMAT_RGB24, picture.bytes.data(), 3 * surface->w,
                          surface->format, surface->pixels, surface->pitch))
        SDL_UpdateWindowSurface(window);
}

}  // namespace limn::hosts
