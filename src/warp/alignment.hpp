#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "warp/field.hpp"
#include "warp/homography.hpp"

namespace limn::warp {

/// What happens where the pack's shape is not the output's.
enum class Fit : std::uint8_t { stretch, fit, fill };
inline constexpr Names<3> fit_names{"stretch", "fit", "fill"};

/// Shown in place of the picture while aligning. Never saved, so that a restart cannot leave one on the wall.
enum class Pattern : std::uint8_t { none, grid, border, corners, white, grey };
inline constexpr Names<6> pattern_names{"none", "grid", "border", "corners", "white", "grey"};

/// Pulls the picture's point `anchor` to the output's point `dest`, and nothing further than `radius` from it.
struct Handle {
    std::string id;
    Uv anchor;
    Uv dest;
    double radius = 0;

    bool operator==(const Handle&) const = default;
};

/// Where the light lands: the content of alignment.json.
struct Alignment {
    bool enabled = true;
    std::string background = "#000000";
    Corners corners = unit_square;
    std::vector<Handle> points;
    std::optional<Field> field;
    bool flip_h = false;
    bool flip_v = false;
    Fit fit = Fit::stretch;

    bool operator==(const Alignment&) const = default;
};

/// An alignment that is known to be valid, solved into a map from the output to the picture: the corners'
/// homography, plus the field, plus one Wendland bump for each handle.
class Warp {
public:
    /// The identity.
    Warp() = default;

    /// An error begins with the key at fault.
    [[nodiscard]] static Result<Warp> solve(Alignment alignment);

    [[nodiscard]] const Alignment& alignment() const { return alignment_; }
    [[nodiscard]] const Homography& output_to_source() const { return output_to_source_; }
    /// One for each handle.
    [[nodiscard]] const std::vector<Uv>& weights() const { return weights_; }

    /// The point of the picture that lands on `output`, with the flips, before the fit.
    [[nodiscard]] Uv source_of(Uv output) const;
    /// The same from the corners, the field and the handles alone: with no flips, and even while disabled.
    [[nodiscard]] Uv field_at(Uv at) const;

private:
    Alignment alignment_;
    Homography output_to_source_;
    std::vector<Uv> weights_;
};

/// The factors by which `fit` scales source uv about the centre.
[[nodiscard]] Uv fit_scale(Fit fit, Size source, Size output);

}  // namespace limn::warp
