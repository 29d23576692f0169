#include "hosts/window/window.hpp"

#include <SDL3/SDL.h>

namespace limn::hosts {

Result<std::unique_ptr<Window>> Window::open(gpu::Device& device, const WindowSpec& spec) {
    SDL_Rect screen{};
    SDL_GetDisplayBounds(spec.display.id, &screen);
    const Size size = spec.windowed.value_or(Size{screen.w, screen.h});
    const auto centred = static_cast<Sint64>(SDL_WINDOWPOS_CENTERED_DISPLAY(spec.display.id));

    const SDL_PropertiesID wishes = SDL_CreateProperties();
    SDL_SetStringProperty(wishes, SDL_PROP_WINDOW_CREATE_TITLE_STRING, spec.title.c_str());
    SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_X_NUMBER, centred);
    SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_Y_NUMBER, centred);
    SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_WIDTH_NUMBER, size.width);
    SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_HEIGHT_NUMBER, size.height);
    SDL_SetBooleanProperty(wishes, SDL_PROP_WINDOW_CREATE_HIGH_PIXEL_DENSITY_BOOLEAN, true);
    SDL_SetBooleanProperty(wishes, SDL_PROP_WINDOW_CREATE_EXTERNAL_GRAPHICS_CONTEXT_BOOLEAN, true);
    SDL_SetBooleanProperty(wishes, SDL_PROP_WINDOW_CREATE_RESIZABLE_BOOLEAN, spec.windowed.has_value());
    SDL_SetBooleanProperty(wishes, SDL_PROP_WINDOW_CREATE_BORDERLESS_BOOLEAN, !spec.windowed);
    SDL_SetBooleanProperty(wishes, SDL_PROP_WINDOW_CREATE_FULLSCREEN_BOOLEAN, !spec.windowed);

    std::unique_ptr<Window> window(new Window());
    window->window_ = SDL_CreateWindowWithProperties(wishes);
    SDL_DestroyProperties(wishes);
    if (window->window_ == nullptr) return fail(Code::system, "cannot open a window: {}", SDL_GetError());
    window->escape_quits_ = spec.escape_quits;
    SDL_DisableScreenSaver();
    if (!spec.windowed) SDL_HideCursor();
    window->output_ = LIMN_TRY(window->make_output(device));
    window->tell_output();
    return window;
}

Window::~Window() {
    output_.reset();
    if (metal_view_ != nullptr) SDL_Metal_DestroyView(metal_view_);
    if (window_ != nullptr) SDL_DestroyWindow(window_);
}

Result<std::unique_ptr<gpu::SurfaceOutput>> Window::make_output(gpu::Device& device) {
    const SDL_PropertiesID native = SDL_GetWindowProperties(window_);
    if (void* display = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, nullptr)) {
        const WGPUSurfaceSourceXlibWindow source{
            .chain = {.sType = WGPUSType_SurfaceSourceXlibWindow},
            .display = display,
            .window = static_cast<std::uint64_t>(SDL_GetNumberProperty(native, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0))};
        return gpu::SurfaceOutput::create(device, source.chain);
    }
    if (void* display = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, nullptr)) {
        const WGPUSurfaceSourceWaylandSurface source{
            .chain = {.sType = WGPUSType_SurfaceSourceWaylandSurface},
            .display = display,
            .surface = SDL_GetPointerProperty(native, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, nullptr)};
        return gpu::SurfaceOutput::create(device, source.chain);
    }
    metal_view_ = SDL_Metal_CreateView(window_);
    if (metal_view_ == nullptr) return fail(Code::system, "cannot draw to the window: {}", SDL_GetError());
    const WGPUSurfaceSourceMetalLayer source{.chain = {.sType = WGPUSType_SurfaceSourceMetalLayer},
                                             .layer = SDL_Metal_GetLayer(metal_view_)};
    return gpu::SurfaceOutput::create(device, source.chain);
}

void Window::tell_output() {
    Size pixels;
    const bool is_unseen =
        (SDL_GetWindowFlags(window_) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED)) != 0;
    if (!is_unseen) SDL_GetWindowSizeInPixels(window_, &pixels.width, &pixels.height);
    output_->set_visible_size(pixels);
}

bool Window::handle_events(std::chrono::milliseconds patience) {
    SDL_Event event;
    for (bool has_event = SDL_WaitEventTimeout(&event, static_cast<Sint32>(patience.count())); has_event;
         has_event = SDL_PollEvent(&event)) {
        if (event.type == SDL_EVENT_QUIT) return false;
        if (event.type != SDL_EVENT_KEY_DOWN) continue;
        if (event.key.key == SDLK_Q && (event.key.mod & SDL_KMOD_CTRL) != 0) return false;
        if (event.key.key == SDLK_ESCAPE && escape_quits_) return false;
    }
    tell_output();
    return true;
}

}  // namespace limn::hosts
