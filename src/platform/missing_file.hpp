#pragma once

#include <string>

#include "platform/files.hpp"

namespace limn {

/// What a path that leads nowhere may have meant, if it was written on macOS or Windows: "; there is ...", or nothing.
[[nodiscard]] std::string hint_for_missing(const Path& path);

}  // namespace limn
