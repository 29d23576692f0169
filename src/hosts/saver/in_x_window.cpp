#include <algorithm>
#include <thread>

#include "gpu/surface_output.hpp"
#include "hosts/saver/run_modes.hpp"
#include "hosts/saver/saver.hpp"

// Xlib is included last, since its macros have common names.
#include <X11/Xlib.h>

namespace limn::hosts {
namespace {

/// Another program's window. SDL would take over its input and its title, which must stay its owner's.
class ForeignWindow {
public:
    ForeignWindow(Display* display, Window id) : display_(display), id_(id) {
        XSelectInput(display_, id_, VisibilityChangeMask);
    }

    /// Empty while no one can see it, and nothing once it is gone.
    std::optional<Size> visible_size() {
        XWindowAttributes attributes;
        if (XGetWindowAttributes(display_, id_, &attributes) == 0) return std::nullopt;
        for (XEvent event; XPending(display_) > 0;) {
            XNextEvent(display_, &event);
            if (event.type == VisibilityNotify) is_covered_ = event.xvisibility.state == VisibilityFullyObscured;
        }
        return attributes.map_state == IsViewable && !is_covered_ ? Size{attributes.width, attributes.height} : Size{};
    }

private:
    Display* display_;
    Window id_;
    bool is_covered_ = false;
};

}  // namespace

Result<> save_in_x_window(const Preferences& preferences, std::optional<unsigned long> id, Deadline deadline) {
    using namespace std::chrono_literals;
    const std::unique_ptr<Display, gpu::Releaser<XCloseDisplay>> display(XOpenDisplay(nullptr));
    if (!display) return fail(Code::not_found, "cannot open the X display {}", quote(XDisplayName(nullptr)));
    // Xlib's own handler ends the program when the window's owner destroys it.
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    const Window window_id = id.value_or(XDefaultRootWindow(display.get()));
    ForeignWindow window(display.get(), window_id);
    if (!window.visible_size()) return fail(Code::not_found, "there is no X window {:#x}", window_id);

    const WGPUSurfaceSourceXlibWindow native{
        .chain = {.sType = WGPUSType_SurfaceSourceXlibWindow}, .display = display.get(), .window = window_id};
    const gpu::SurfaceSource source(native.chain);
    const auto device = LIMN_TRY(gpu::Device::open({.window = &source}));
    const auto output =
        LIMN_TRY(gpu::SurfaceOutput::create(*device, source, gpu::SurfaceOutput::Pace::wait_for_refresh));
    Saver saver = LIMN_TRY(Saver::create(*device, *output, preferences));
    for (auto size = window.visible_size(); size && !deadline.has_passed(); size = window.visible_size()) {
        output->set_visible_size(*size);
        LIMN_TRY(saver.tick(steady_now()));
        std::this_thread::sleep_for(std::min<std::chrono::nanoseconds>(saver.due() - steady_now(), 100ms));
    }
    return {};
}

}  // namespace limn::hosts
