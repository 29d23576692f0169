#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "hosts/desktop/desktop.hpp"

union SDL_Event;

namespace limn::hosts {

/// Whether this is Ctrl+Q, the system's request to quit, or Escape where that counts.
[[nodiscard]] bool is_quit(const SDL_Event& event, bool escape_quits);

/// Where a fullscreen window bypasses the window manager, which would move it onto a neighbour when its display goes
/// off. Such a window lies above all others.
enum class Unmanaged : std::uint8_t { never, except_on_primary, always };

struct WindowSpec {
    std::string title;
    /// With a size, a resizable window. With none, one that covers a display.
    std::optional<Size> windowed;
    /// Where on its display that window opens.
    Uv centre{0.5, 0.5};
    /// It is filled with black, and never takes the keyboard.
    bool is_backdrop = false;
    /// Over every window of this process.
    bool hides_pointer = false;
    /// A change takes effect when it next opens.
    Unmanaged unmanaged = Unmanaged::never;
    /// How long it waits to open after its display has come back or changed.
    std::chrono::milliseconds delay{};
};

/// A window that stays on its display. Window managers differ in how they move a fullscreen window, but all put a new
/// one where it asks to be, and on top. So this opens a new native window whenever the last is misplaced or lost.
/// All but its output is for the main thread.
class Window {
public:
    /// Nothing opens until keep_on is given a display.
    Window(Desktop& desktop, WindowSpec spec) : desktop_(desktop), spec_(std::move(spec)) {}

    /// Call it before keep_on. The output lives as long as this, through all of its native windows.
    [[nodiscard]] gpu::SurfaceOutput& make_output(gpu::Device& device, gpu::SurfaceOutput::Pace pace);

    /// Call it many times a second, after handling events. With no display the window closes. One that is not
    /// fullscreen stays where the user puts it. True if it has just opened.
    [[nodiscard]] Result<bool> keep_on(const std::optional<Display>& display);
    /// Closes it. It opens on the next display that it is given, after its delay.
    void leave_display();
    /// It stays open, unless it is to go from a resizable window to fullscreen, or back.
    void change(const WindowSpec& spec);
    /// Puts it above all others. If the window manager has it, the next keep_on opens it again for that.
    void raise();
    /// Call it after a click. A window manager does this for the windows that it has.
    void take_keyboard() const;

    /// SDL's, or 0 while it is closed.
    [[nodiscard]] std::uint32_t id() const;
    [[nodiscard]] bool is_windowed() const { return spec_.windowed.has_value(); }
    void set_title(const std::string& title);
    /// For a backdrop.
    void paint_black();

private:
    static constexpr std::chrono::seconds first_retry{1};

    Result<> open_on(const Display& display);
    void close();
    /// Plans to open it again if it has been lost or misplaced for too long.
    void check_on(const Display& display);
    [[nodiscard]] bool is_in_place(const Display& display) const;
    /// Empty while no one can see it.
    [[nodiscard]] Size visible_size() const;

    Desktop& desktop_;
    WindowSpec spec_;
    /// The display that it is on, or is about to open on.
    std::optional<Display> display_;
    /// When it is to open. The first time has no delay.
    std::optional<Instant> due_ = Instant{};
    std::optional<Instant> wrong_since_;
    Instant opened_at_{};
    /// It doubles at each try, so that a window manager which insists is not fought for ever.
    std::chrono::seconds retry_after_ = first_retry;
    bool skips_when_covered_ = false;
    /// Whether `native_` bypasses the window manager.
    bool is_unmanaged_ = false;
    /// As of the last check.
    bool is_minimised_ = false;
    std::unique_ptr<NativeWindow> native_;
    /// Last, so that its swapchain goes before the window.
    std::unique_ptr<gpu::SurfaceOutput> output_;
};

}  // namespace limn::hosts
