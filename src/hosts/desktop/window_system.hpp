#pragma once

#include <memory>
#include <vector>

#include "formats/image.hpp"
#include "gpu/surface_output.hpp"
#include "hosts/desktop/displays.hpp"

struct SDL_Window;

namespace limn::hosts {

/// What differs between window systems. This one does it all through SDL, which is enough on macOS. Main thread only.
class WindowSystem {
public:
    virtual ~WindowSystem() = default;

    [[nodiscard]] virtual std::vector<Display> displays();
    /// Whether the server has gone. Xlib does not return to tell: it calls the handler of on_display_server_loss.
    [[nodiscard]] virtual bool is_disconnected() const { return false; }

    /// Shows a new window, which was made at the display's bounds.
    virtual void show_fullscreen(SDL_Window* window, const Display& display, bool is_backdrop);
    /// Has a new window stay where it was made, once it is shown. False where that cannot be done.
    [[nodiscard]] virtual bool bypass_window_manager(SDL_Window* /*window*/) { return false; }
    /// Gives the keyboard to such a window.
    virtual void focus_unmanaged(SDL_Window* /*window*/) {}
    /// False if a fullscreen window is known to be somewhere else, or no longer fullscreen.
    [[nodiscard]] virtual bool is_in_place(SDL_Window* /*window*/, const Display& /*display*/, bool /*is_backdrop*/) {
        return true;
    }

    [[nodiscard]] virtual bool is_minimised(SDL_Window* window);
    /// From now on is_covered answers for this window, in place of any other.
    virtual void watch_visibility(SDL_Window* /*window*/) {}
    /// Whether other windows wholly cover it, where SDL does not say so.
    [[nodiscard]] virtual bool is_covered(SDL_Window* /*window*/) { return false; }

    /// Whether another program has destroyed it.
    [[nodiscard]] virtual bool is_destroyed(SDL_Window* /*window*/) { return false; }
    /// Takes it off the screen, where that is safe while it is still being drawn to.
    virtual void withdraw(SDL_Window* /*window*/) {}
    virtual void destroy(SDL_Window* window);

    /// For a window that has no swapchain.
    virtual void paint_black(SDL_Window* window);
    /// The same, with an RGB picture of the window's size in pixels.
    virtual void paint(SDL_Window* window, const Image& picture);
    /// Whether a window that is not fullscreen opens where it asks to.
    [[nodiscard]] virtual bool places_windows() const { return true; }
    /// Null where the driver can be left to pace the frames.
    [[nodiscard]] virtual std::unique_ptr<gpu::FrameCallback> frame_callback(SDL_Window* /*window*/) { return nullptr; }
};

}  // namespace limn::hosts
