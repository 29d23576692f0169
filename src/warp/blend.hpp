#pragma once

#include "warp/footprint.hpp"

namespace limn::warp {

/// What one output's share of the light follows from. render/blend_bake.wgsl works that share out for each pixel.
///
/// An output fades out towards each edge beyond which another's light goes on. An edge that it has in common with its
/// neighbour, or that borders the dark, does not count, so two side by side keep the same ramp from top to bottom.
struct Blend {
    /// In canvas uv.
    struct Edge {
        Uv from;
        Uv to;
        bool is_faded = false;

        bool operator==(const Edge&) const = default;
    };
    using Outline = std::vector<Edge>;

    /// The output's own footprint, and then those that it shares the light with.
    std::vector<Outline> pictures;
    /// The other projectors' frames, if it has a black lift.
    std::vector<Outline> frames;
    /// The most frames that cover any one place, and at least 2.
    int max_overlap = 2;
    /// See outline_scale().
    Uv scale;

    bool operator==(const Blend&) const = default;
};

/// What the blends depend on, of one output.
struct Coverage {
    Footprint footprint;
    bool is_showing = true;
};

/// Gives each output its blend. `coverages` has one for each. One that is not showing gets the blend that it will have
/// when it is back. A blend that has not changed stays the same object.
void set_blends(std::span<PlacedOutput> outputs, std::span<const Coverage> coverages, Size canvas);

}  // namespace limn::warp
