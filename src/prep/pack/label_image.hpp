#pragma once

#include <optional>

#include "prep/pack/draft.hpp"

namespace limn::prep {

struct LabelOptions {
    /// An island of fewer of the picture's pixels joins its neighbours.
    std::optional<int> min_area;
    /// Takes a picture that looks like a photo too.
    bool insists = false;
};

/// A region for each island of one colour, tagged by that colour. Black is no region.
[[nodiscard]] Result<Draft> read_label_image(const Path& file, std::optional<Size> size, const LabelOptions& options);

}  // namespace limn::prep
