#include "scene/plane.hpp"

#include <algorithm>
#include <cmath>

namespace limn::scene {
namespace {

/// The sine of the turn at each corner. It is positive for a turn to the right, and 0 where two corners meet.
std::array<double, 4> turns_of(const warp::Corners& corners) {
    constexpr double min_side = 1e-4;
    std::array<double, 4> turns{};
    for (std::size_t index = 0; index < 4; ++index) {
        const Uv before = corners[(index + 3) % 4];
        const Uv here = corners[index];
        const Uv after = corners[(index + 1) % 4];
        const Uv in{here.u - before.u, here.v - before.v};
        const Uv out{after.u - here.u, after.v - here.v};
        const double in_length = std::hypot(in.u, in.v);
        const double out_length = std::hypot(out.u, out.v);
        if (std::min(in_length, out_length) >= min_side)
            turns[index] = ((in.u * out.v) - (in.v * out.u)) / (in_length * out_length);
    }
    return turns;
}

/// Why these corners are no plane, or nothing. Corners that go anticlockwise are one that is seen in a mirror.
std::optional<std::string_view> plane_fault(const warp::Corners& corners) {
    constexpr double min_turn = 1e-3;
    const std::array<double, 4> turns = turns_of(corners);
    if (std::ranges::any_of(turns, [](double turn) { return std::abs(turn) < min_turn; }))
        return "three of its points lie on a line";
    const auto right_turns = std::ranges::count_if(turns, [](double turn) { return turn > 0; });
    if (right_turns == 2) return "its sides cross";
    if (right_turns % 2 == 1) return "one of its points lies inside the other three";
    return std::nullopt;
}

/// Top, right, bottom and left.
std::array<double, 4> side_lengths(const warp::Corners& corners, Size canvas) {
    std::array<double, 4> lengths{};
    for (std::size_t index = 0; index < 4; ++index) {
        const Uv from = corners[index];
        const Uv to = corners[(index + 1) % 4];
        const double across = (to.u - from.u) * canvas.width;
        const double down = (to.v - from.v) * canvas.height;
        lengths[index] = std::sqrt((across * across) + (down * down));
    }
    return lengths;
}

}  // namespace

std::optional<Plane> Plane::with_corners(const warp::Corners& corners) {
    if (plane_fault(corners)) return std::nullopt;
    return warp::Homography::from_corners(corners)
        .and_then(&warp::Homography::inverse)
        .transform([&](const warp::Homography& from_canvas) { return Plane{corners, from_canvas}; });
}

Plane Plane::of_box(Uv min, Uv max) {
    return with_corners({min, Uv{max.u, min.v}, max, Uv{min.u, max.v}}).value_or(Plane{});
}

std::array<double, 2> Plane::mean_sides(Size canvas) const {
    const auto [top, right, bottom, left] = side_lengths(corners, canvas);
    return {(top + bottom) / 2, (left + right) / 2};
}

double Plane::max_magnification(Size canvas) const {
    const auto [top, right, bottom, left] = side_lengths(corners, canvas);
    // Along the way into the distance, the near end is stretched by the whole ratio of the near side to the far one.
    return std::max({top / bottom, bottom / top, left / right, right / left});
}

std::optional<Plane> read_plane(const json::Node& node) {
    // A corner may be well off the canvas, but numbers past this are pixels.
    constexpr double max_uv = 8;
    const std::vector<json::Node> points = node.is_array() ? node.items() : std::vector<json::Node>();
    if (points.size() != 4) {
        node.expected("4 points [u, v], clockwise from the top left");
        return std::nullopt;
    }
    warp::Corners corners;
    for (std::size_t index = 0; index < 4; ++index) {
        const json::Node& point = points[index];
        const std::vector<json::Node> uv = point.is_array() ? point.items() : std::vector<json::Node>();
        const auto is_valid = [](const json::Node& each) {
            return each.is_number() && std::abs(each.number()) <= max_uv;
        };
        if (uv.size() != 2 || !std::ranges::all_of(uv, is_valid)) {
            point.expected("[u, v], where the canvas runs from 0 to 1");
            return std::nullopt;
        }
        corners[index] = {uv[0].number(), uv[1].number()};
    }
    auto plane = Plane::with_corners(corners);
    if (!plane) {
        node.error(fmt::format("{}; give a wall's 4 corners, clockwise from the top left",
                               plane_fault(corners).value_or("it is too small")));
    }
    return plane;
}

}  // namespace limn::scene
