#pragma once

#include <memory>
#include <optional>
#include <string>

#include "hosts/desktop/window_system.hpp"

namespace limn::hosts {

/// One of SDL's windows, which starts hidden. Main thread only.
class NativeWindow {
public:
    enum class Kind : std::uint8_t {
        windowed,
        fullscreen,
        backdrop,  // Fullscreen, with no swapchain. It never takes the keyboard.
    };

    [[nodiscard]] static Result<std::unique_ptr<NativeWindow>> create(WindowSystem& system, Kind kind,
                                                                      const std::string& title, const Rect& bounds);
    NativeWindow(const NativeWindow&) = delete;
    NativeWindow& operator=(const NativeWindow&) = delete;
    ~NativeWindow();

    [[nodiscard]] SDL_Window* get() const { return window_; }
    /// Null for a backdrop.
    [[nodiscard]] const gpu::SurfaceSource* surface_source() const { return source_ ? &*source_ : nullptr; }

private:
    NativeWindow(WindowSystem& system, SDL_Window* window) : system_(system), window_(window) {}

    Result<gpu::SurfaceSource> make_surface_source();

    WindowSystem& system_;
    SDL_Window* window_;
    void* metal_view_ = nullptr;
    std::optional<gpu::SurfaceSource> source_;
};

}  // namespace limn::hosts
