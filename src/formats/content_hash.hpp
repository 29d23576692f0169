#pragma once

#include <string>
#include <string_view>

namespace limn {

/// The XXH3-128 hash, as 32 hex digits. Saved files are named by it, so it never changes. It is not cryptographic.
[[nodiscard]] std::string content_hash(std::string_view bytes);

}  // namespace limn
