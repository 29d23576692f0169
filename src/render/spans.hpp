#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "gpu/commands.hpp"
#include "scene/effect.hpp"
#include "surface/pack.hpp"

namespace limn::render {

/// One rectangle of one region: an instance in coverage.wgsl.
struct Span {
    std::array<std::uint16_t, 4> rect;
    std::uint16_t slice;
    std::uint16_t member_index;
    /// As surface::corner_insets gives them.
    std::array<std::uint16_t, 4> insets{};

    [[nodiscard]] static Span of(const Rect& rect, std::size_t slice, std::size_t member_index);
};

/// All that decides where a binding is drawn. Bindings with the same footprint share their spans.
struct Footprint {
    std::vector<surface::Slice> members;
    scene::Bounds bounds = scene::Bounds::mask;
    /// In uv. Nothing if an input drives it.
    std::optional<double> reach;

    auto operator<=>(const Footprint&) const = default;
};

/// A footprint's rectangles on the GPU. For a driven reach it holds them at several levels of reach, so that a
/// frame only has to choose a level.
class Spans {
public:
    [[nodiscard]] static Result<Spans> build(gpu::Device& device, const surface::Pack& pack,
                                             const Footprint& footprint);

    /// Draws every member, or the one given.
    void draw(const gpu::Pass& pass, double reach, std::optional<std::uint32_t> member) const;

    /// How many pixels all the members cover at that reach.
    [[nodiscard]] std::size_t pixels(double reach) const { return level_for(reach).pixels; }

private:
    struct ReachLevel {
        double reach = 0;
        std::size_t pixels = 0;
        /// The first instance of each member, then the end of the last.
        std::vector<std::uint32_t> starts;
    };

    [[nodiscard]] const ReachLevel& level_for(double reach) const;

    std::vector<ReachLevel> levels_;
    gpu::Buffer instances_;
};

}  // namespace limn::render
