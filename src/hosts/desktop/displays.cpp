#include "hosts/desktop/displays.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "platform/log.hpp"

namespace limn::hosts {

Desktop::Desktop() {
    SDL_SetAppMetadata("limn", LIMN_VERSION, "limn");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // The operator works in other windows while the show plays.
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_MAC_FULLSCREEN_SPACES, "0");
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    is_open_ = SDL_Init(SDL_INIT_VIDEO);
    // With no window system, SDL falls back to drivers that WebGPU cannot draw to.
    constexpr Names<3> usable{"x11", "wayland", "cocoa"};
    is_open_ = is_open_ && std::ranges::contains(usable, std::string_view(SDL_GetCurrentVideoDriver()));
}

Desktop::~Desktop() {
    SDL_Quit();
}

void Desktop::open_page(const std::string& url) const {
    if (is_open_ && !SDL_OpenURL(url.c_str())) log::info(fmt::format("no browser opened: {}", SDL_GetError()));
}

std::vector<Display> Desktop::displays() const {
    if (!is_open_) return {};
    int count = 0;
    SDL_DisplayID* ids = SDL_GetDisplays(&count);
    std::vector<Display> displays;
    for (const SDL_DisplayID id : std::span(ids, count)) {
        const SDL_DisplayMode* mode = SDL_GetDesktopDisplayMode(id);
        const char* name = SDL_GetDisplayName(id);
        if (mode == nullptr || name == nullptr) continue;
        const auto in_pixels = [&](int points) {
            return static_cast<int>(std::lround(mode->pixel_density * static_cast<float>(points)));
        };
        displays.push_back({.id = id,
                            .name = name,
                            .pixels = {in_pixels(mode->w), in_pixels(mode->h)},
                            .refresh_hz = mode->refresh_rate,
                            .is_primary = id == SDL_GetPrimaryDisplay()});
    }
    SDL_free(ids);
    return displays;
}

Result<Display> choose_display(std::span<const Display> displays, std::string_view choice) {
    if (displays.empty()) return fail(Code::not_found, "there is no display");
    if (choice.empty()) return *std::ranges::max_element(displays, {}, &Display::is_primary);

    const std::string typed(choice);
    const bool is_index = choice.find_first_not_of("0123456789") == std::string_view::npos;
    std::vector<Display> whole;
    std::vector<Display> partial;
    std::string listing;
    for (std::size_t index = 0; index < displays.size(); ++index) {
        const Display& display = displays[index];
        if (is_index ? typed == std::to_string(index) : SDL_strcasecmp(display.name.c_str(), typed.c_str()) == 0) {
            whole.push_back(display);
        }
        if (!is_index && SDL_strcasestr(display.name.c_str(), typed.c_str()) != nullptr) partial.push_back(display);
        listing += fmt::format("{}{} {}", index == 0 ? "" : ", ", index, quote(display.name));
    }
    const std::vector<Display>& matches = whole.empty() ? partial : whole;
    if (matches.size() == 1) return matches.front();
    return fail(Code::not_found, "{} display matches {}; the displays are {}", matches.empty() ? "no" : "more than one",
                quote(choice), listing);
}

}  // namespace limn::hosts
