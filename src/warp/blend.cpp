#include "warp/blend.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace limn::warp {
namespace {

using Polygons = std::vector<const Polygon*>;

/// A stretch of an edge that no other outline crosses, and a point just to each side of its middle.
struct Stretch {
    Blend::Edge edge;
    std::array<Uv, 2> sides;
};

std::vector<Stretch> stretches_of(const Polygon& polygon, const Polygons& all, Uv scale) {
    // Two edges that are closer than their outlines' error count as one.
    constexpr double aside = 1.25 * Footprint::tolerance;
    std::vector<Stretch> stretches;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Uv from = polygon[index];
        const Uv to = polygon[(index + 1) % polygon.size()];
        const Uv along{(to.u - from.u) * scale.u, (to.v - from.v) * scale.v};
        const double length = std::hypot(along.u, along.v);
        if (length == 0) continue;
        const Uv step{aside * along.v / length / scale.u, -aside * along.u / length / scale.v};
        std::vector<double> cuts{0, 1};
        for (const Polygon* other : all) {
            if (other != &polygon) add_crossings(*other, from, to, cuts);
        }
        std::ranges::sort(cuts);
        for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
            if (cuts[cut] == cuts[cut - 1]) continue;
            const Uv middle = between(from, to, (cuts[cut - 1] + cuts[cut]) / 2);
            stretches.push_back({{between(from, to, cuts[cut - 1]), between(from, to, cuts[cut])},
                                 {{{middle.u + step.u, middle.v + step.v}, {middle.u - step.u, middle.v - step.v}}}});
        }
    }
    return stretches;
}

int count_covering(const Polygons& all, Uv point) {
    return static_cast<int>(std::ranges::count_if(all, [&](const Polygon* each) { return contains(*each, point); }));
}

Blend::Outline faded_outline(const Polygon& polygon, const Polygons& all, Uv scale) {
    Blend::Outline outline;
    for (Stretch& stretch : stretches_of(polygon, all, scale)) {
        // An edge inside a fold has the output's own light on both sides.
        stretch.edge.is_faded = std::ranges::any_of(stretch.sides, [&](Uv side) { return contains(polygon, side); }) &&
                                std::ranges::any_of(stretch.sides, [&](Uv side) {
                                    return !contains(polygon, side) && count_covering(all, side) > 0;
                                });
        outline.push_back(stretch.edge);
    }
    return outline;
}

Blend::Outline plain_outline(const Polygon& polygon) {
    Blend::Outline outline;
    for (std::size_t index = 0; index < polygon.size(); ++index)
        outline.push_back({polygon[index], polygon[(index + 1) % polygon.size()]});
    return outline;
}

/// Each area that the outlines cut the canvas into has some stretch for its border.
int max_overlap_of(const Polygons& all, Uv scale) {
    int deepest = 0;
    for (const Polygon* polygon : all) {
        for (const Stretch& stretch : stretches_of(*polygon, all, scale)) {
            for (const Uv side : stretch.sides) deepest = std::max(deepest, count_covering(all, side));
        }
    }
    return deepest;
}

bool do_bounds_overlap(const Polygon& a, const Polygon& b) {
    if (a.empty() || b.empty()) return false;
    return std::ranges::all_of(std::array{&Uv::u, &Uv::v}, [&](double Uv::* axis) {
        const auto [a_min, a_max] = std::ranges::minmax(a, {}, axis);
        const auto [b_min, b_max] = std::ranges::minmax(b, {}, axis);
        return a_min.*axis < b_max.*axis && b_min.*axis < a_max.*axis;
    });
}

class Blender {
public:
    Blender(std::span<const PlacedOutput> outputs, std::span<const Coverage> coverages, Size canvas)
        : outputs_(outputs), coverages_(coverages), scale_(outline_scale(canvas)) {}

    /// Nothing if the output needs none.
    std::optional<Blend> blend_of(std::size_t own) {
        Blend blend{.scale = scale_};
        const Polygons sharing = pictures_sharing_with(own);
        const Polygon& picture = coverages_[own].footprint.picture;
        blend.pictures.push_back(outline_among(picture, sharing));
        for (const Polygon* other : sharing) {
            if (other != &picture && do_bounds_overlap(*other, picture))
                blend.pictures.push_back(outline_among(*other, sharing));
        }
        if (outputs_[own].spec.match.black == 0) return blend.pictures.size() > 1 ? std::optional(blend) : std::nullopt;

        Polygons frames;
        for (std::size_t index = 0; index < outputs_.size(); ++index) {
            if (!is_counted(index, own)) continue;
            frames.push_back(&coverages_[index].footprint.frame);
            if (index != own && do_bounds_overlap(*frames.back(), coverages_[own].footprint.frame))
                blend.frames.push_back(plain_outline(*frames.back()));
        }
        if (!max_overlaps_.contains(frames)) max_overlaps_[frames] = max_overlap_of(frames, scale_);
        blend.max_overlap = std::max(blend.max_overlap, max_overlaps_[frames]);
        return blend;
    }

private:
    [[nodiscard]] bool is_counted(std::size_t index, std::size_t own) const {
        return index == own || coverages_[index].is_showing;
    }

    /// One output from each stack. Upper outputs share with upper ones and lower with lower, so that each layer adds up
    /// to the whole picture. Where a layer has a gap, the other layer's output stands in, so that the light still
    /// falls off smoothly.
    [[nodiscard]] Polygons pictures_sharing_with(std::size_t own) const {
        const bool is_upper = !outputs_[own].spec.stack.empty();
        std::map<std::string_view, std::size_t> by_stack;
        for (std::size_t index = 0; index < outputs_.size(); ++index) {
            const OutputSpec& spec = outputs_[index].spec;
            const std::string_view stack = spec.stack.empty() ? spec.id : spec.stack;
            const bool is_same_layer = !spec.stack.empty() == is_upper;
            if (is_counted(index, own) && (is_same_layer || !by_stack.contains(stack))) by_stack[stack] = index;
        }
        Polygons pictures;
        for (const auto& [stack, index] : by_stack) pictures.push_back(&coverages_[index].footprint.picture);
        return pictures;
    }

    const Blend::Outline& outline_among(const Polygon& picture, const Polygons& sharing) {
        const auto [entry, is_new] = outlines_.try_emplace({&picture, sharing});
        if (is_new) entry->second = faded_outline(picture, sharing, scale_);
        return entry->second;
    }

    std::span<const PlacedOutput> outputs_;
    std::span<const Coverage> coverages_;
    Uv scale_;
    // Most outputs have the same neighbours to reckon with, so each answer is kept.
    std::map<std::pair<const Polygon*, Polygons>, Blend::Outline> outlines_;
    std::map<Polygons, int> max_overlaps_;
};

}  // namespace

void set_blends(std::span<PlacedOutput> outputs, std::span<const Coverage> coverages, Size canvas) {
    Blender blender(outputs, coverages, canvas);
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        std::optional<Blend> blend = blender.blend_of(index);
        std::shared_ptr<const Blend>& kept = outputs[index].blend;
        if (!blend) {
            kept.reset();
        } else if (!kept || *kept != *blend) {
            kept = std::make_shared<Blend>(*std::move(blend));
        }
    }
}

}  // namespace limn::warp
