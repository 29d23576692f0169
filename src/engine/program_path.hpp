#pragma once

#include "base/files.hpp"

namespace limn::engine {

/// This program's own file, as it was at the first call.
[[nodiscard]] const Path& program_path();

}  // namespace limn::engine
