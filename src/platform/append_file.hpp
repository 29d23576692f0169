#pragma once

#include <string_view>

#include "platform/files.hpp"

namespace limn {

/// Appends to a file that exists, and syncs it. After a failure the file has its old length, if that is possible.
[[nodiscard]] Result<> append_file(const Path& path, std::string_view bytes);

}  // namespace limn
