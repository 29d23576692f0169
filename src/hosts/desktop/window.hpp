#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "gpu/surface_output.hpp"
#include "hosts/desktop/displays.hpp"

union SDL_Event;
struct SDL_Window;

namespace limn::hosts {

/// Whether this is Ctrl+Q, the system's request to quit, or Escape where that counts.
[[nodiscard]] bool is_quit(const SDL_Event& event, bool escape_quits);

struct WindowSpec {
    std::string title;
    /// With a size, a resizable window. With none, one that covers a display.
    std::optional<Size> windowed;
    /// It is filled with black, and never takes the keyboard.
    bool is_backdrop = false;
};

/// A native window, which starts hidden. All but its output is for the main thread.
class Window {
public:
    [[nodiscard]] static Result<std::unique_ptr<Window>> open(const WindowSpec& spec);
    ~Window();

    /// The output lives as long as the window.
    [[nodiscard]] Result<gpu::Output*> make_output(gpu::Device& device, gpu::SurfaceOutput::Pace pace);

    [[nodiscard]] std::uint32_t id() const;
    void show_on(const Display& display);
    void hide();
    void set_title(const std::string& title);
    /// For a backdrop.
    void paint_black();
    /// Call this after handling events, so that the render thread knows the size and whether anyone can see it.
    void update_output();

private:
    Window() = default;

    Result<std::unique_ptr<gpu::SurfaceOutput>> open_surface(gpu::Device& device, gpu::SurfaceOutput::Pace pace);

    WindowSpec spec_;
    SDL_Window* window_ = nullptr;
    void* metal_view_ = nullptr;
    std::unique_ptr<gpu::SurfaceOutput> output_;
};

}  // namespace limn::hosts
