#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "gpu/surface_output.hpp"
#include "hosts/window/displays.hpp"

struct SDL_Window;

namespace limn::hosts {

struct WindowSpec {
    std::string title;
    Display display;
    /// With a size, a resizable window. With none, the whole display.
    std::optional<Size> windowed;
    /// Ctrl+Q and closing always quit. Escape is too easy to hit for a show before a crowd.
    bool escape_quits = false;
};

/// The projector's window, which keeps the display awake. All but its output is for the main thread.
class Window {
public:
    [[nodiscard]] static Result<std::unique_ptr<Window>> open(gpu::Device& device, const WindowSpec& spec);
    ~Window();

    [[nodiscard]] gpu::Output& output() { return *output_; }

    /// Handles events for up to `patience`. False once the user has asked to quit.
    [[nodiscard]] bool handle_events(std::chrono::milliseconds patience);

private:
    Window() = default;

    Result<std::unique_ptr<gpu::SurfaceOutput>> make_output(gpu::Device& device);
    void tell_output();

    SDL_Window* window_ = nullptr;
    void* metal_view_ = nullptr;
    bool escape_quits_ = false;
    std::unique_ptr<gpu::SurfaceOutput> output_;
};

}  // namespace limn::hosts
