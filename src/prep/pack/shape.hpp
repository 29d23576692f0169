#pragma once

#include "base/text.hpp"
#include "prep/pack/patch.hpp"

namespace limn::prep {

/// A closed figure that is given by a few points, in uv.
struct Shape {
    enum class Kind : std::uint8_t { polygon, rectangle, ellipse, curve };
    static constexpr Names<4> kind_names{"polygon", "rectangle", "ellipse", "curve"};

    [[nodiscard]] Patch filled(Size canvas) const;
    /// As the protocol's `Stroke`.
    [[nodiscard]] nlohmann::json to_json(bool subtracts = false) const;

    Kind kind = Kind::polygon;
    /// A rectangle or an ellipse has two opposite corners of its box.
    std::vector<cv::Point2d> points;
    /// The indices of the points at which a curve is sharp.
    std::set<std::size_t> corners;
};

}  // namespace limn::prep
