#pragma once

#include <dlfcn.h>

namespace limn::hosts {

/// When its server goes, Xlib prints a riddle and exits with 1. This has it call `leave`, which must not return. It
/// does nothing in a process that has not opened an X display.
inline void on_display_server_loss(int (*leave)(void* display)) {
    void* xlib = ::dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
    if (xlib == nullptr) return;
    using SetHandler = void* (*)(decltype(leave));
    if (const auto set = reinterpret_cast<SetHandler>(::dlsym(xlib, "XSetIOErrorHandler"))) set(leave);
    ::dlclose(xlib);
}

}  // namespace limn::hosts
