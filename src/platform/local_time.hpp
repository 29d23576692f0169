#pragma once

#include <cstdint>

namespace limn {

/// How many seconds local time is ahead of UTC at the instant `unix_s`. Any thread may call it. Each call checks the
/// machine's time zone again, which may read the disk.
[[nodiscard]] std::int64_t utc_offset_s(std::int64_t unix_s);

}  // namespace limn
