#pragma once

#include <optional>

#include "prep/pack/draft.hpp"

namespace limn::prep {

/// A region for each picture in `folder` and in the folders in it, which give a tag. With no `size`, it is the one
/// that most of them have. A mask that is already among those of the pack at `out` is used where it is.
[[nodiscard]] Result<Draft> read_mask_folder(const Path& folder, std::optional<Size> size, const Path& out);

}  // namespace limn::prep
