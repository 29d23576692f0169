#pragma once

#include <optional>

#include "prep/pack/draft.hpp"

namespace limn::prep {

/// A region for each island of one colour, tagged by that colour. Black is no region. An island of under
/// `min_area` of the picture's pixels joins its neighbours.
[[nodiscard]] Result<Draft> read_label_image(const Path& file, std::optional<Size> size, std::optional<int> min_area);

}  // namespace limn::prep
