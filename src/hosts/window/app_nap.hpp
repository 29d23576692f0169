#pragma once

namespace limn::hosts {

/// macOS slows the timers of a program that is not in front to about ten a second. This opts out, for good.
#ifdef __APPLE__
void opt_out_of_app_nap();
#else
inline void opt_out_of_app_nap() {}
#endif

}  // namespace limn::hosts
