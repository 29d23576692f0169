#include "hosts/desktop/window.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <span>

namespace limn::hosts {
namespace {

/// SDL learns a window's new size only after showing it. A pointer beyond the old size counts as gone, and is not
/// hidden.
Size size_to_cover_any_display() {
    Size size{1, 1};
    int count = 0;
    SDL_DisplayID* displays = SDL_GetDisplays(&count);
    for (const SDL_DisplayID display : std::span(displays, static_cast<std::size_t>(count))) {
        if (SDL_Rect screen{}; SDL_GetDisplayBounds(display, &screen))
            size = {std::max(size.width, screen.w), std::max(size.height, screen.h)};
    }
    SDL_free(displays);
    return size;
}

}  // namespace

bool is_quit(const SDL_Event& event, bool escape_quits) {
    if (event.type != SDL_EVENT_KEY_DOWN) return event.type == SDL_EVENT_QUIT;
    return (event.key.key == SDLK_Q && (event.key.mod & SDL_KMOD_CTRL) != 0) ||
           (event.key.key == SDLK_ESCAPE && escape_quits);
}

Result<std::unique_ptr<Window>> Window::open(const WindowSpec& spec) {
    const Size size = spec.windowed.value_or(size_to_cover_any_display());
    SDL_WindowFlags flags = SDL_WINDOW_HIDDEN | SDL_WINDOW_HIGH_PIXEL_DENSITY;
    flags |= spec.windowed ? SDL_WINDOW_RESIZABLE : SDL_WINDOW_BORDERLESS;
    if (spec.is_backdrop) flags |= SDL_WINDOW_UTILITY | SDL_WINDOW_NOT_FOCUSABLE;

    const SDL_PropertiesID wishes = SDL_CreateProperties();
    SDL_SetStringProperty(wishes, SDL_PROP_WINDOW_CREATE_TITLE_STRING, spec.title.c_str());
    SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_WIDTH_NUMBER, size.width);
    SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_HEIGHT_NUMBER, size.height);
    SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_FLAGS_NUMBER, static_cast<Sint64>(flags));
    SDL_SetBooleanProperty(wishes, SDL_PROP_WINDOW_CREATE_EXTERNAL_GRAPHICS_CONTEXT_BOOLEAN, !spec.is_backdrop);

    std::unique_ptr<Window> window(new Window());
    window->spec_ = spec;
    window->window_ = SDL_CreateWindowWithProperties(wishes);
    SDL_DestroyProperties(wishes);
    if (window->window_ == nullptr) return fail(Code::system, "cannot open a window: {}", SDL_GetError());
    return window;
}

Window::~Window() {
    output_.reset();
    if (metal_view_ != nullptr) SDL_Metal_DestroyView(metal_view_);
    if (window_ != nullptr) SDL_DestroyWindow(window_);
}

Result<gpu::Output*> Window::make_output(gpu::Device& device, gpu::SurfaceOutput::Pace pace) {
    output_ = LIMN_TRY(open_surface(device, pace));
    return output_.get();
}

Result<std::unique_ptr<gpu::SurfaceOutput>> Window::open_surface(gpu::Device& device, gpu::SurfaceOutput::Pace pace) {
    const SDL_PropertiesID native = SDL_GetWindowProperties(window_);
    if (void* display = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, nullptr)) {
        const WGPUSurfaceSourceXlibWindow source{
            .chain = {.sType = WGPUSType_SurfaceSourceXlibWindow},
            .display = display,
            .window = static_cast<std::uint64_t>(SDL_GetNumberProperty(native, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0))};
        return gpu::SurfaceOutput::create(device, source.chain, pace);
    }
    if (void* display = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, nullptr)) {
        const WGPUSurfaceSourceWaylandSurface source{
            .chain = {.sType = WGPUSType_SurfaceSourceWaylandSurface},
            .display = display,
            .surface = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, nullptr)};
        return gpu::SurfaceOutput::create(device, source.chain, pace);
    }
    metal_view_ = SDL_Metal_CreateView(window_);
    if (metal_view_ == nullptr) return fail(Code::system, "cannot draw to the window: {}", SDL_GetError());
    const WGPUSurfaceSourceMetalLayer source{.chain = {.sType = WGPUSType_SurfaceSourceMetalLayer},
                                             .layer = SDL_Metal_GetLayer(metal_view_)};
    return gpu::SurfaceOutput::create(device, source.chain, pace);
}

std::uint32_t Window::id() const {
    return SDL_GetWindowID(window_);
}

void Window::show_on(const Display& display) {
    if (SDL_Rect screen{}; !spec_.windowed && SDL_GetDisplayBounds(display.id, &screen)) {
        SDL_SetWindowFullscreen(window_, false);
        SDL_SetWindowSize(window_, screen.w, screen.h);
    }
    const auto centred = static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(display.id));
    SDL_SetWindowPosition(window_, centred, centred);
    SDL_SetWindowFullscreen(window_, !spec_.windowed);
    SDL_ShowWindow(window_);
    if (!spec_.is_backdrop) SDL_RaiseWindow(window_);
}

void Window::hide() {
    if (output_) output_->set_visible_size({});
    SDL_HideWindow(window_);
}

void Window::set_title(const std::string& title) {
    if (std::exchange(spec_.title, title) != title) SDL_SetWindowTitle(window_, title.c_str());
}

void Window::paint_black() {
    SDL_Surface* surface = SDL_GetWindowSurface(window_);
    if (surface != nullptr && SDL_ClearSurface(surface, 0, 0, 0, 1)) SDL_UpdateWindowSurface(window_);
}

void Window::update_output() {
    Size pixels;
    const bool is_unseen =
        (SDL_GetWindowFlags(window_) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED)) != 0;
    if (!is_unseen) SDL_GetWindowSizeInPixels(window_, &pixels.width, &pixels.height);
    output_->set_visible_size(pixels);
}

}  // namespace limn::hosts
