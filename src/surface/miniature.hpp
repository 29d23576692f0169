#pragma once

#include <span>
#include <string>

#include "surface/pack.hpp"

namespace limn::surface {

/// A small pack that shows a part of a large one.
struct Miniature {
    /// The part of the canvas, in its pixels.
    Rect view;
    Size size;
    /// The layers that it has.
    std::vector<Slice> members;
    bool has_photo = false;
    bool has_depth = false;
};

/// The miniature's files, as load_archive() reads them.
[[nodiscard]] Result<std::string> archive_of(const Pack& pack, const Miniature& miniature);

/// A part of the canvas that has these layers in its middle, and as nearly as it can the shape of `shape`.
[[nodiscard]] Rect view_round(const Pack& pack, std::span<const Slice> members, Size shape);

}  // namespace limn::surface
