#pragma once

#include <optional>
#include <string>
#include <vector>

#include "surface/pack.hpp"
#include "text/caption.hpp"

namespace limn::surface {

/// A region, as a map shows it.
struct Landmark {
    const Mask* mask = nullptr;
    std::string caption;
    /// By default, a colour that differs from those before and after it.
    std::optional<text::Ink> ink;
};

[[nodiscard]] std::vector<Landmark> landmarks_of(const Pack& pack);

/// An RGB picture of the part `view` of the canvas, with each region tinted, outlined and named, and the smaller on
/// top. Its longer side is 1600 px. `photo` is of the whole canvas, at any size, or null.
[[nodiscard]] Image draw_map(std::vector<Landmark> landmarks, Size canvas, const Rect& view, const Image* photo);

}  // namespace limn::surface
