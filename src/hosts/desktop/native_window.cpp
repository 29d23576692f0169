#include "hosts/desktop/native_window.hpp"

#include <SDL3/SDL.h>

namespace limn::hosts {

Result<std::unique_ptr<NativeWindow>> NativeWindow::create(WindowSystem& system, Kind kind, const std::string& title,
                                                           const Rect& bounds) {
    // Some window managers refuse fullscreen to a window whose size is fixed.
    SDL_WindowFlags flags = SDL_WINDOW_HIDDEN | SDL_WINDOW_HIGH_PIXEL_DENSITY | SDL_WINDOW_RESIZABLE;
    if (kind != Kind::windowed) flags |= SDL_WINDOW_BORDERLESS;
    if (kind == Kind::backdrop) flags |= SDL_WINDOW_NOT_FOCUSABLE;

    const SDL_PropertiesID wishes = SDL_CreateProperties();
    SDL_SetStringProperty(wishes, SDL_PROP_WINDOW_CREATE_TITLE_STRING, title.c_str());
    SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_X_NUMBER, bounds.x0);
    SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_Y_NUMBER, bounds.y0);
    SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_WIDTH_NUMBER, bounds.size().width);
    SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_HEIGHT_NUMBER, bounds.size().height);
    SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_FLAGS_NUMBER, static_cast<Sint64>(flags));
    SDL_SetBooleanProperty(wishes, SDL_PROP_WINDOW_CREATE_EXTERNAL_GRAPHICS_CONTEXT_BOOLEAN, kind != Kind::backdrop);
    SDL_Window* created = SDL_CreateWindowWithProperties(wishes);
    SDL_DestroyProperties(wishes);
    if (created == nullptr) return fail(Code::system, "cannot open a window: {}", SDL_GetError());

    std::unique_ptr<NativeWindow> window(new NativeWindow(system, created));
    if (kind != Kind::backdrop) window->source_ = LIMN_TRY(window->make_surface_source());
    return window;
}

NativeWindow::~NativeWindow() {
    if (metal_view_ != nullptr) SDL_Metal_DestroyView(metal_view_);
    system_.destroy(window_);
}

Result<gpu::SurfaceSource> NativeWindow::make_surface_source() {
    const SDL_PropertiesID native = SDL_GetWindowProperties(window_);
    if (void* display = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, nullptr)) {
        const WGPUSurfaceSourceXlibWindow source{
            .chain = {.sType = WGPUSType_SurfaceSourceXlibWindow},
            .display = display,
            .window = static_cast<std::uint64_t>(SDL_GetNumberProperty(native, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0))};
        return gpu::SurfaceSource(source.chain);
    }
    if (void* display = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, nullptr)) {
        const WGPUSurfaceSourceWaylandSurface source{
            .chain = {.sType = WGPUSType_SurfaceSourceWaylandSurface},
            .display = display,
            .surface = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, nullptr)};
        return gpu::SurfaceSource(source.chain);
    }
    metal_view_ = SDL_Metal_CreateView(window_);
    if (metal_view_ == nullptr) return fail(Code::system, "cannot draw to the window: {}", SDL_GetError());
    const WGPUSurfaceSourceMetalLayer source{.chain = {.sType = WGPUSType_SurfaceSourceMetalLayer},
                                             .layer = SDL_Metal_GetLayer(metal_view_)};
    return gpu::SurfaceSource(source.chain);
}

}  // namespace limn::hosts
