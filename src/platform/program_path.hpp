#pragma once

#include "platform/files.hpp"

namespace limn {

/// This program's own file, as it was at the first call.
[[nodiscard]] const Path& program_path();
/// The folder that holds the examples and the operator's app.
[[nodiscard]] inline Path shared_folder() {
    return program_path().parent_path().parent_path() / "share/limn";
}

}  // namespace limn
