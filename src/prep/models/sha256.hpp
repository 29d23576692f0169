#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "platform/open_file.hpp"

namespace limn::prep {

/// The file's SHA-256, in lower-case hex.
[[nodiscard]] Result<std::string> sha256_of(const InputFile& file);

/// Gives the whole file to `take`, a megabyte at a time. It stops at the first error.
[[nodiscard]] Result<> read_in_chunks(const InputFile& file, const std::function<Result<>(std::string_view)>& take);

}  // namespace limn::prep
