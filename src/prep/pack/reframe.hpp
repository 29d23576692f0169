#pragma once

#include <string>
#include <vector>

#include "prep/pack/pack_folder.hpp"

namespace limn::prep {

/// For a draft that was cut afresh from a new photo, in which the surface may lie elsewhere than in the folder's.
/// Moves the depth map with the surface. Gives a sentence for each thing that the user should check.
[[nodiscard]] std::vector<std::string> reframe(Draft& draft, const PackFolder& folder, bool has_keep_out);

}  // namespace limn::prep
