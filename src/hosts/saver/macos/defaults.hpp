#pragma once

#include "hosts/saver/preferences.hpp"

/// The options sheet's settings, in ScreenSaverDefaults. A saver's sandbox cannot reach the usual file.
namespace limn::hosts {

[[nodiscard]] Preferences read_defaults();
void write_defaults(const retro::Settings& settings);

}  // namespace limn::hosts
