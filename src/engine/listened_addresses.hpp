#pragma once

#include <functional>
#include <string>

#include "show/show.hpp"

namespace limn::engine {

/// Calls `visit` with each OSC address, or pattern, that a cue or a driver of a loaded look names. Some may repeat.
void each_listened_address(const show::Show& show, const std::function<void(const std::string&)>& visit);

}  // namespace limn::engine
