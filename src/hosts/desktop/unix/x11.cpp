#include <SDL3/SDL.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "hosts/desktop/unix/window_systems.hpp"

// Xlib is included last, since its macros have common names.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/extensions/Xrandr.h>

namespace limn::hosts {
namespace {

using XConnection = ::Display;
using XWindow = ::Window;

/// The product name in the first block of an EDID, or an empty string.
std::string product_name(std::string_view edid) {
    constexpr std::size_t first_descriptor = 54;
    constexpr std::size_t descriptor_bytes = 18;
    constexpr std::size_t block_bytes = 128;
    constexpr std::string_view name_tag("\0\0\0\xFC", 4);
    if (edid.size() < block_bytes) return {};
    for (std::size_t at = first_descriptor; at + descriptor_bytes < block_bytes; at += descriptor_bytes) {
        if (!edid.substr(at).starts_with(name_tag)) continue;
        std::string name(edid.substr(at + 5, descriptor_bytes - 5));
        std::ranges::replace(name, '\0', ' ');
        return name.substr(0, name.find('\n'));
    }
    return {};
}

double refresh_hz_of(const XRRScreenResources& resources, RRMode id) {
    const std::span modes(resources.modes, resources.nmode);
    const auto mode = std::ranges::find(modes, id, &XRRModeInfo::id);
    if (mode == modes.end() || mode->hTotal == 0 || mode->vTotal == 0) return 0;
    const double hz = static_cast<double>(mode->dotClock) / mode->hTotal / mode->vTotal;
    return hz * ((mode->modeFlags & RR_Interlace) != 0 ? 2 : 1) / ((mode->modeFlags & RR_DoubleScan) != 0 ? 2 : 1);
}

XConnection* sdl_connection(SDL_Window* window) {
    return static_cast<XConnection*>(
        SDL_GetPointerProperty(SDL_GetWindowProperties(window), SDL_PROP_WINDOW_X11_DISPLAY_POINTER, nullptr));
}

XWindow x_window(SDL_Window* window) {
    return SDL_GetNumberProperty(SDL_GetWindowProperties(window), SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
}

/// Nothing if the window is gone.
std::optional<Rect> bounds_of(SDL_Window* window) {
    XWindowAttributes attributes{};
    XWindow child = 0;
    int x = 0;
    int y = 0;
    if (XGetWindowAttributes(sdl_connection(window), x_window(window), &attributes) == 0) return std::nullopt;
    XTranslateCoordinates(sdl_connection(window), x_window(window), attributes.root, 0, 0, &x, &y, &child);
    return Rect{x, y, x + attributes.width, y + attributes.height};
}

/// Reads the displays from RandR, and places windows by them. SDL's own list keeps a display that has been switched
/// off, misses moves and changes of name, has no connectors, and invents a display when there is none.
class X11 final : public WindowSystem {
public:
    explicit X11(gpu::Handle<XConnection*, XCloseDisplay> connection) : connection_(std::move(connection)) {
        XRRSelectInput(
            connection_.get(), root(),
            RRScreenChangeNotifyMask | RRCrtcChangeNotifyMask | RROutputChangeNotifyMask | RROutputPropertyNotifyMask);
        // When SDL takes two of its fullscreen windows to be on one display, it minimises one. A window manager makes
        // that so whenever a display goes off, so SDL is never told that these windows are fullscreen.
        const auto lets_through = [](void* data, XEvent* event) {
            const auto& self = *static_cast<const X11*>(data);
            // SDL reads events while it hides a window. One that made it show a destroyed window would hang it.
            if (self.closing_ == event->xany.window) return false;
            return event->type != PropertyNotify || event->xproperty.atom != self.state_ ||
                   !self.fullscreen_.contains(event->xproperty.window);
        };
        SDL_SetX11EventHook(lets_through, this);
    }

    ~X11() override { SDL_SetX11EventHook(nullptr, nullptr); }

    std::vector<Display> displays() override {
        read_events();
        if (!displays_) displays_ = read_displays();
        return *displays_;
    }

    void show_fullscreen(SDL_Window* window, const Display& /*display*/, bool is_backdrop) override {
        // A window manager reads these as the window is mapped, and fills the display that the window is on.
        const std::array states{atom("_NET_WM_STATE_FULLSCREEN"), atom("_NET_WM_STATE_SKIP_TASKBAR"),
                                atom("_NET_WM_STATE_SKIP_PAGER")};
        XChangeProperty(sdl_connection(window), x_window(window), state_, XA_ATOM, 32, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(states.data()), is_backdrop ? 3 : 1);
        XSetWindowBackground(sdl_connection(window), x_window(window), 0);
        fullscreen_.insert(x_window(window));
        SDL_ShowWindow(window);
    }

    bool bypass_window_manager(SDL_Window* window) override {
        // A Wayland compositor may never give such a window the keyboard.
        if (int unused = 0; XQueryExtension(connection_.get(), "XWAYLAND", &unused, &unused, &unused) != 0)
            return false;
        XSetWindowAttributes attributes{.background_pixel = 0, .override_redirect = True};
        XChangeWindowAttributes(sdl_connection(window), x_window(window), CWBackPixel | CWOverrideRedirect,
                                &attributes);
        return true;
    }

    void focus_unmanaged(SDL_Window* window) override {
        XSetInputFocus(sdl_connection(window), x_window(window), RevertToPointerRoot, CurrentTime);
        XFlush(sdl_connection(window));
    }

    bool is_in_place(SDL_Window* window, const Display& display, bool /*is_backdrop*/) override {
        return bounds_of(window) == display.bounds;
    }

    bool is_minimised(SDL_Window* window) override {
        constexpr long max_states = 32;
        Atom type = 0;
        int format = 0;
        unsigned long count = 0;
        unsigned long unread = 0;
        unsigned char* bytes = nullptr;
        XGetWindowProperty(connection_.get(), x_window(window), state_, 0, max_states, False, XA_ATOM, &type, &format,
                           &count, &unread, &bytes);
        const gpu::Handle<unsigned char*, XFree> states(bytes);
        return WindowSystem::is_minimised(window) ||
               std::ranges::contains(std::span(reinterpret_cast<const Atom*>(bytes), count), hidden_);
    }

    void watch_visibility(SDL_Window* window) override {
        XSync(sdl_connection(window), False);
        watched_ = x_window(window);
        is_watched_covered_ = false;
        XSelectInput(connection_.get(), watched_, VisibilityChangeMask);
        XSync(connection_.get(), False);
    }

    bool is_covered(SDL_Window* window) override {
        read_events();
        return is_watched_covered_ && x_window(window) == watched_;
    }

    bool is_destroyed(SDL_Window* window) override { return !bounds_of(window); }

    void withdraw(SDL_Window* window) override {
        closing_ = x_window(window);
        if (!is_destroyed(window)) SDL_HideWindow(window);
    }

    void destroy(SDL_Window* window) override {
        closing_ = x_window(window);
        fullscreen_.erase(x_window(window));
        if (is_destroyed(window)) {
            // SDL hides a window before it destroys it, and would wait for this event for ever.
            XEvent unmapped{};
            unmapped.xunmap = {.type = UnmapNotify,
                               .display = sdl_connection(window),
                               .event = x_window(window),
                               .window = x_window(window)};
            XPutBackEvent(sdl_connection(window), &unmapped);
            SDL_HideWindow(window);
        }
        SDL_DestroyWindow(window);
        closing_.reset();
    }

    /// The server paints the window's background.
    void paint_black(SDL_Window* /*window*/) override {}

private:
    [[nodiscard]] XWindow root() const { return XDefaultRootWindow(connection_.get()); }
    [[nodiscard]] Atom atom(const char* name) const { return XInternAtom(connection_.get(), name, False); }

    void read_events() {
        for (XEvent event; XPending(connection_.get()) > 0;) {
            XNextEvent(connection_.get(), &event);
            if (event.type != VisibilityNotify) {
                displays_.reset();
            } else if (event.xvisibility.window == watched_) {
                is_watched_covered_ = event.xvisibility.state == VisibilityFullyObscured;
            }
        }
    }

    /// The primary comes first.
    [[nodiscard]] std::vector<Display> read_displays() const {
        const gpu::Handle<XRRScreenResources*, XRRFreeScreenResources> resources(
            XRRGetScreenResourcesCurrent(connection_.get(), root()));
        if (!resources) return {};
        const RROutput primary = XRRGetOutputPrimary(connection_.get(), root());
        std::vector<Display> displays;
        for (const RROutput id : std::span(resources->outputs, resources->noutput)) {
            const gpu::Handle<XRROutputInfo*, XRRFreeOutputInfo> output(
                XRRGetOutputInfo(connection_.get(), resources.get(), id));
            if (!output || output->crtc == 0 || output->connection == RR_Disconnected) continue;
            const gpu::Handle<XRRCrtcInfo*, XRRFreeCrtcInfo> crtc(
                XRRGetCrtcInfo(connection_.get(), resources.get(), output->crtc));
            if (!crtc || crtc->mode == 0) continue;
            const Size size{static_cast<int>(crtc->width), static_cast<int>(crtc->height)};
            displays.insert(id == primary ? displays.begin() : displays.end(),
                            Display{.id = static_cast<std::uint32_t>(id),
                                    .name = name_of_output(id, *output),
                                    .pixels = size,
                                    .refresh_hz = refresh_hz_of(*resources, crtc->mode),
                                    .connector = output->name,
                                    .bounds = {crtc->x, crtc->y, crtc->x + size.width, crtc->y + size.height}});
        }
        if (!displays.empty()) displays.front().is_primary = true;
        return displays;
    }

    /// As SDL names it: the product, or else the connector, and then the diagonal in inches.
    [[nodiscard]] std::string name_of_output(RROutput id, const XRROutputInfo& output) const {
        Atom type = 0;
        int format = 0;
        unsigned long length = 0;
        unsigned long unread = 0;
        unsigned char* bytes = nullptr;
        XRRGetOutputProperty(connection_.get(), id, atom("EDID"), 0, 32, False, False, AnyPropertyType, &type, &format,
                             &length, &unread, &bytes);
        const gpu::Handle<unsigned char*, XFree> edid(bytes);
        std::string name = edid ? product_name({reinterpret_cast<const char*>(bytes), length}) : "";
        if (trimmed(name).empty()) name = output.name;
        const long inches = std::lround(std::hypot(output.mm_width, output.mm_height) / 25.4);
        return inches > 0 ? fmt::format("{} {}\"", name, inches) : name;
    }

    gpu::Handle<XConnection*, XCloseDisplay> connection_;
    Atom state_ = atom("_NET_WM_STATE");
    Atom hidden_ = atom("_NET_WM_STATE_HIDDEN");
    std::set<XWindow> fullscreen_;
    std::optional<XWindow> closing_;
    /// Nothing after RandR has told of a change.
    std::optional<std::vector<Display>> displays_;
    XWindow watched_ = 0;
    bool is_watched_covered_ = false;
};

bool has_randr_1_3(XConnection* connection) {
    int major = 0;
    int minor = 0;
    return XRRQueryVersion(connection, &major, &minor) != 0 && std::pair(major, minor) >= std::pair(1, 3);
}

}  // namespace

std::unique_ptr<WindowSystem> open_x11() {
    // Otherwise SDL would load OpenGL to paint the backdrop.
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    // A window or an output can go between any two requests, and Xlib's own handler would end the program.
    XSetErrorHandler([](XConnection*, XErrorEvent*) { return 0; });
    // Events are read from a connection of our own, since SDL takes all of those on its own.
    gpu::Handle<XConnection*, XCloseDisplay> connection(XOpenDisplay(nullptr));
    // Only SDL can put a window on another of the server's screens.
    if (!connection || XScreenCount(connection.get()) > 1 || !has_randr_1_3(connection.get()))
        return std::make_unique<WindowSystem>();
    return std::make_unique<X11>(std::move(connection));
}

}  // namespace limn::hosts
