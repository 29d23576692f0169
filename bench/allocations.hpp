#pragma once

#include <cstddef>

namespace limn::bench {

/// The calls of operator new on this thread so far. wgpu, which is Rust, makes none.
[[nodiscard]] std::size_t allocations_so_far();

}  // namespace limn::bench
