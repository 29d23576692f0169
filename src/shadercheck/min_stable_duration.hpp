#pragma once

#include <chrono>
#include <functional>

#include "base/error.hpp"

namespace limn::shadercheck {

/// What a piece of work takes when nothing else gets in its way. Other work only ever adds time, and by no steady
/// amount, so it is timed until its quickest runs agree. A time under `negligible` needs no such proof.
[[nodiscard]] Result<std::chrono::nanoseconds> min_stable_duration(
    const std::function<Result<std::chrono::nanoseconds>()>& time_once, std::chrono::nanoseconds negligible);

}  // namespace limn::shadercheck
