#pragma once

#include <nlohmann/json_fwd.hpp>

#include "base/error.hpp"

namespace limn::bench {

/// Times knobs, edits and restarts of a running show, through the protocol. Unless quiet, it prints them too.
[[nodiscard]] Result<nlohmann::json> bench_live(bool quiet);
/// Likewise, the starts of a large show.
[[nodiscard]] Result<nlohmann::json> bench_start(bool quiet);

}  // namespace limn::bench
