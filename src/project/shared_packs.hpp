#pragma once

#include <memory>

#include "surface/pack.hpp"

/// A pack's GPU memory is found by the pack's address, so all who read the same pack must get the same one. For any
/// thread.
namespace limn::project {

/// Null unless something holds the pack with this hash.
[[nodiscard]] std::shared_ptr<const surface::Pack> find_shared_pack(std::uint64_t hash);
[[nodiscard]] std::shared_ptr<const surface::Pack> share_pack(surface::Pack pack);

}  // namespace limn::project
