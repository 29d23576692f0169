#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "warp/alignment.hpp"

namespace limn::warp {

/// The part of the canvas that an output shows, in canvas uv. It is the picture that the output's alignment places.
struct View {
    Uv min{0, 0};
    Uv max{1, 1};

    [[nodiscard]] Uv extent() const { return {max.u - min.u, max.v - min.v}; }
    [[nodiscard]] Uv to_canvas(Uv in_view) const;
    /// At least 1 by 1.
    [[nodiscard]] Size pixels(Size canvas) const;

    bool operator==(const View&) const = default;
};

/// What makes one projector's light look like its neighbours'.
struct ColorMatch {
    /// Multiplies red, green and blue, in linear light.
    std::array<double, 3> gain{1, 1, 1};
    /// The projector's own. With none, it follows the sRGB curve.
    std::optional<double> gamma;
    /// The light that is added where no other projector's black falls, as a share of white.
    double black = 0;

    bool operator==(const ColorMatch&) const = default;
};

/// An entry of outputs.json. The default is the one output of a show with no such file.
struct OutputSpec {
    std::string id = "main";
    /// An index, a part of a name, or a connector. Empty if none is named.
    std::string display;
    std::optional<View> view;
    ColorMatch match;
    /// The id of the output whose light this one doubles, or empty.
    std::string stack;
    bool is_enabled = true;

    bool operator==(const OutputSpec&) const = default;
};

/// Its own view, or else that of the output that it is stacked on, or else the whole canvas.
[[nodiscard]] View view_of(const OutputSpec& output, std::span<const OutputSpec> all);

/// The output of `before` that the one at `index` in `after` goes on from, or null if it is new. That has its id, or
/// else has been renamed: it was at that place in the list, with the same view or display.
[[nodiscard]] const OutputSpec* predecessor_of(std::size_t index, std::span<const OutputSpec> after,
                                               std::span<const OutputSpec> before);

struct Blend;

/// An output as it is drawn.
struct PlacedOutput {
    OutputSpec spec;
    View view;
    std::shared_ptr<const Warp> warp = std::make_shared<Warp>();
    /// Under limits::outputs. It stays with an output while the list changes, so that its window does too.
    std::size_t slot = 0;
    Pattern pattern = Pattern::none;
    /// Null if it has all its light to itself, and no black lift.
    std::shared_ptr<const Blend> blend;
};

[[nodiscard]] std::vector<OutputSpec> specs_of(std::span<const PlacedOutput> outputs);
/// Null if there is none. An empty id stands for the first.
[[nodiscard]] const PlacedOutput* find_output(std::span<const PlacedOutput> outputs, std::string_view id);
/// The same, with an error that lists the ids.
[[nodiscard]] Result<PlacedOutput> choose_output(std::span<const PlacedOutput> outputs, std::string_view id);

}  // namespace limn::warp
