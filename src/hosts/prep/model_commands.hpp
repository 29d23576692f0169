#pragma once

#include <nlohmann/json_fwd.hpp>

namespace limn::hosts {

/// The protocol's `Models`.
[[nodiscard]] nlohmann::json describe_models();

}  // namespace limn::hosts
