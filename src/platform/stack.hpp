#pragma once

#include <cstddef>
#include <functional>

#include "base/error.hpp"

namespace limn {

/// Runs `work` on a stack of a known size, and waits for it. A std::thread's is 512 KB on macOS.
[[nodiscard]] Result<> run_with_stack(std::size_t bytes, std::function<void()> work);

}  // namespace limn
