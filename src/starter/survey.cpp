#include "starter/survey.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "base/hash.hpp"
#include "surface/edge_lines.hpp"

namespace limn::starter {
namespace {

/// Whether the points keep close to the line from the first to the last.
bool is_straight(std::span<const glm::vec2> points) {
    const glm::vec2 chord = points.back() - points.front();
    const float length = glm::length(chord);
    const float tolerance = 0.5F + (0.025F * length);
    return length > 0 && std::ranges::all_of(points, [&](glm::vec2 point) {
               const glm::vec2 offset = point - points.front();
               return std::abs((offset.x * chord.y) - (offset.y * chord.x)) < tolerance * length;
           });
}

/// A region that fills the canvas has this outline, which says nothing of the surface.
bool is_canvas_border(std::span<const glm::vec2> points, Size size) {
    return std::ranges::all_of(points, [&](glm::vec2 point) {
        return std::min({point.x, point.y, static_cast<float>(size.width) - point.x,
                         static_cast<float>(size.height) - point.y}) < 4;
    });
}

struct EdgeMeasures {
    float spacing = 1;
    /// The share of the edges' length that lies in long straight runs.
    float straightness = 0;
};

/// `area` is in the canvas's pixels.
EdgeMeasures measure_edges(const surface::Pack& pack, const Selection& body, double area) {
    const surface::EdgeLines edges = surface::find_edge_lines(pack);
    const auto [min, max] = pack.box_round(body.members);
    const int side = std::min(edges.size.width, edges.size.height);
    // Over fewer pixels, a curve cannot be told from a line.
    const std::size_t run = std::max(side / 16, 20);
    double total = 0;
    double straight = 0;
    for (const surface::EdgeLines::Line& line : edges.lines) {
        const std::span points(line.points);
        if (points.empty() || is_canvas_border(points, edges.size)) continue;
        const double u = (points[points.size() / 2].x + 0.5) / edges.size.width;
        const double v = (points[points.size() / 2].y + 0.5) / edges.size.height;
        if (u < min.u || u > max.u || v < min.v || v > max.v) continue;
        total += static_cast<double>(points.size());
        for (std::size_t at = 0; at + run <= points.size();) {
            const bool is_run = is_straight(points.subspan(at, run));
            straight += is_run ? static_cast<double>(run) : 0;
            at += is_run ? run : run / 4;
        }
    }
    if (total == 0) return {};
    const double edge_area = area * static_cast<double>(edges.size.area()) / static_cast<double>(pack.size.area());
    return {static_cast<float>(std::min(edge_area / total / side, 1.0)), static_cast<float>(straight / total)};
}

/// What the user calls the regions counts for more than the edges do.
Texture texture_of(const Parts& parts, EdgeMeasures edges, bool has_photo) {
    if (parts.is_plant || parts.is_rock) return Texture::organic;
    // With no photo the edges are outlines, and even one bare rectangle has those.
    if (edges.spacing > (has_photo ? 0.5F : 0.2F)) return Texture::plain;
    return edges.straightness > 0.2F || parts.named.contains(Part::window) ? Texture::built : Texture::organic;
}

}  // namespace

Survey survey(const surface::Pack& pack, const surface::Identity& identity) {
    const std::shared_ptr<const Image> photo = pack.photo ? pack.photo->albedo({256, 256}) : nullptr;
    const std::vector<Region> regions = describe_regions(pack, identity, photo.get());
    Survey wall{.parts = find_parts(pack, identity.merged_groups(pack), regions),
                .has_photo = photo != nullptr,
                .has_depth = pack.has_depth()};

    double area = 0;
    Rgb sum(0);
    for (const surface::Slice slice : wall.parts.body.members) {
        area += regions[slice].area;
        sum += static_cast<float>(regions[slice].area) * regions[slice].color;
    }
    if (area > 0) {
        wall.color = sum / static_cast<float>(area);
        const EdgeMeasures edges = measure_edges(pack, wall.parts.body, area);
        wall.edge_spacing = edges.spacing;
        wall.texture = texture_of(wall.parts, edges, wall.has_photo);
    }

    if (photo) {
        wall.seed = fnv1a64(std::string(photo->bytes.begin(), photo->bytes.end()));
    } else {
        for (const surface::Layer& layer : pack.layers) wall.seed = fnv1a64(layer.id, wall.seed);
    }
    wall.seed = splitmix64(wall.seed);
    return wall;
}

}  // namespace limn::starter
