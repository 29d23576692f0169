#include "hosts/desktop/desktop.hpp"

#include <SDL3/SDL.h>

#include "hosts/desktop/unix/window_systems.hpp"
#include "platform/log.hpp"

namespace limn::hosts {
namespace {

/// Null for the drivers that SDL falls back to with no window system, which WebGPU cannot draw to.
std::unique_ptr<WindowSystem> window_system_for(std::string_view driver) {
#ifndef __APPLE__
    if (driver == "x11") return open_x11();
    if (driver == "wayland") return open_wayland();
#endif
    return driver == "cocoa" ? std::make_unique<WindowSystem>() : nullptr;
}

}  // namespace

Desktop::Desktop(Use use) {
    SDL_SetAppMetadata("limn", LIMN_VERSION, "limn");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // The operator works in other windows while the show plays.
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_MAC_FULLSCREEN_SPACES, "0");
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    if (use == Use::no_windows) SDL_SetHint(SDL_HINT_MAC_BACKGROUND_APP, "1");
    SDL_InitSubSystem(SDL_INIT_EVENTS);
    start_video();
}

Desktop::~Desktop() {
    sample_.reset();
    system_.reset();
    SDL_Quit();
}

void Desktop::start_video() {
    next_try_ = steady_now() + std::chrono::milliseconds(500);
#ifndef __APPLE__
    const auto outputs = count_wayland_outputs();
    awaits_wayland_output_ = outputs && (awaits_wayland_output_ || *outputs == 0);
#endif
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) return;
    system_ = window_system_for(SDL_GetCurrentVideoDriver());
    if (!system_) SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

std::vector<Display> Desktop::displays() {
    if (!system_ && awaits_wayland_output_ && steady_now() >= next_try_) start_video();
    std::vector<Display> displays = system_ ? system_->displays() : std::vector<Display>();
    if (display_count_.value_or(displays.size()) != displays.size()) displays_changed_at_ = steady_now();
    display_count_ = displays.size();
    return displays;
}

const gpu::SurfaceSource* Desktop::sample_window() {
    if (system_ && !sample_) {
        sample_ = NativeWindow::create(*system_, NativeWindow::Kind::fullscreen, "limn sample", {0, 0, 1, 1})
                      .value_or(nullptr);
    }
    return sample_ ? sample_->surface_source() : nullptr;
}

void Desktop::open_page(const std::string& url) const {
    if (system_ && !SDL_OpenURL(url.c_str())) log::info(fmt::format("no browser opened: {}", SDL_GetError()));
}

}  // namespace limn::hosts
