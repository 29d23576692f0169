#include <algorithm>
#include <cmath>
#include <random>

#include "tests/support/rig.hpp"
#include "warp/blend.hpp"

namespace limn::test {
namespace {

constexpr Size wall_canvas{480, 270};
constexpr Size projector_size{320, 240};

/// A projector and the frame that it is sent. It finds its light on the wall by inverting the warp numerically, so it
/// owes nothing to the outlines that the blend is made from.
struct SimulatedProjector {
    [[nodiscard]] Uv lands_at(Uv pixel) const {
        const Uv warped = output.warp->source_of({pixel.u / frame.size.width, pixel.v / frame.size.height});
        const Uv fit = warp::fit_scale(output.warp->alignment().fit, output.view.pixels(wall_canvas), frame.size);
        return output.view.to_canvas({((warped.u - 0.5) * fit.u) + 0.5, ((warped.v - 0.5) * fit.v) + 0.5});
    }

    /// The place in its frame that lights this place on the wall, by Newton's method.
    [[nodiscard]] Uv pixel_for(Uv place) const {
        Uv pixel{frame.size.width / 2.0, frame.size.height / 2.0};
        for (int step = 0; step < 20; ++step) {
            const Uv at = lands_at(pixel);
            const Uv miss{place.u - at.u, place.v - at.v};
            if (std::hypot(miss.u, miss.v) < 1e-7) break;
            const Uv right = lands_at({pixel.u + 1, pixel.v});
            const Uv down = lands_at({pixel.u, pixel.v + 1});
            const double area = ((right.u - at.u) * (down.v - at.v)) - ((down.u - at.u) * (right.v - at.v));
            pixel.u = std::clamp(pixel.u + (((miss.u * (down.v - at.v)) - (miss.v * (down.u - at.u))) / area), -60.0,
                                 frame.size.width + 60.0);
            pixel.v = std::clamp(pixel.v + (((miss.v * (right.u - at.u)) - (miss.u * (right.v - at.v))) / area), -60.0,
                                 frame.size.height + 60.0);
        }
        return pixel;
    }

    /// How far a place is inside its picture, in about its own pixels. Below 0 it is outside.
    [[nodiscard]] double depth_of(Uv place, Uv pixel) const {
        const warp::View& view = output.view;
        return std::min({pixel.u, pixel.v, frame.size.width - pixel.u, frame.size.height - pixel.v,
                         std::min(place.u - view.min.u, view.max.u - place.u) / view.extent().u * frame.size.width,
                         std::min(place.v - view.min.v, view.max.v - place.v) / view.extent().v * frame.size.height});
    }

    [[nodiscard]] double light_of(int x, int y, int channel) const {
        const float level = static_cast<float>(frame.at(std::clamp(x, 0, frame.size.width - 1),
                                                        std::clamp(y, 0, frame.size.height - 1))[channel]) /
                            255;
        return output.spec.match.gamma ? std::pow(level, *output.spec.match.gamma) : srgb_to_linear(level);
    }

    /// The lens blurs each pixel into its neighbours.
    [[nodiscard]] double light_at(Uv pixel, int channel) const {
        if (pixel.u < 0 || pixel.v < 0 || pixel.u > frame.size.width || pixel.v > frame.size.height) return 0;
        const int x = static_cast<int>(std::floor(pixel.u - 0.5));
        const int y = static_cast<int>(std::floor(pixel.v - 0.5));
        const auto in_row = [&](int row) {
            return std::lerp(light_of(x, row, channel), light_of(x + 1, row, channel), pixel.u - 0.5 - x);
        };
        return std::lerp(in_row(y), in_row(y + 1), pixel.v - 0.5 - y);
    }

    warp::PlacedOutput output;
    Image frame;
};

/// The canvas is white in red, and a slope in green and in blue.
struct BlendedWall {
    BlendedWall() { show.set_masks({box_mask(wall_canvas, Rect::covering(wall_canvas))}); }

    static double canvas_light(Uv place, int channel) { return std::array{1.0, place.u, 0.2 * place.v}[channel]; }

    void paint(std::string_view light) {
        show.set_bindings(binding("all", inline_effect(effect_with(fmt::format("return vec4({}, 1.0);", light)))));
        plan = rig.plan(show.reading());
    }

    std::vector<SimulatedProjector> project(const std::vector<warp::OutputSpec>& specs,
                                            const std::vector<warp::Alignment>& alignments = {},
                                            const std::optional<Image>& keep_out = {}) {
        if (!plan) paint("1.0, uv.x, 0.2 * uv.y");
        project::OutputSettings settings{.outputs = {}};
        for (std::size_t index = 0; index < specs.size(); ++index) {
            const warp::Alignment alignment = index < alignments.size() ? alignments[index] : warp::Alignment{};
            settings.outputs.push_back({.spec = specs[index],
                                        .view = warp::view_of(specs[index], specs),
                                        .warp = std::make_shared<warp::Warp>(must(warp::Warp::solve(alignment))),
                                        .slot = index});
        }
        std::vector<SimulatedProjector> projectors;
        for (const warp::PlacedOutput& output : settings.outputs) {
            auto renderer = must(playout::StillRenderer::create(*rig.device, *plan, settings, keep_out,
                                                                {.size = projector_size, .output = output.spec.id}));
            projectors.push_back({output, must(renderer.render(0))});
        }
        return projectors;
    }

    Rig rig;
    Show show;
    std::shared_ptr<const render::Plan> plan;
};

double wall_light(const std::vector<SimulatedProjector>& projectors, Uv place, int channel = 0) {
    double sum = 0;
    for (const SimulatedProjector& each : projectors) sum += each.light_at(each.pixel_for(place), channel);
    return sum;
}

warp::OutputSpec viewing(std::string id, double left, double right) {
    return {.id = std::move(id), .view = warp::View{{left, 0}, {right, 1}}};
}

struct RandomLayout {
    std::vector<warp::OutputSpec> specs;
    std::vector<warp::Alignment> alignments;
};

/// A row, a column or a grid, in which each is turned, in perspective, bent by handles, and perhaps flipped.
RandomLayout random_layout(int count, std::uint32_t seed) {
    std::mt19937 random(seed);
    const auto in = [&](double min, double max) {
        return std::lerp(min, max, static_cast<double>(random()) / std::mt19937::max());
    };
    const int in_line = seed % 3 == 0 ? 1 : count;
    const int columns = count < 4 ? in_line : (count + 1) / 2;
    const int rows = (count + columns - 1) / columns;
    RandomLayout layout;
    for (int index = 0; index < count; ++index) {
        const auto span = [&](int cell, int cells) {
            return std::pair(std::max((cell - in(0.15, 0.4)) / cells, 0.0),
                             std::min((cell + in(1.15, 1.4)) / cells, 1.0));
        };
        const auto [left, right] = span(index % columns, columns);
        const auto [top, bottom] = span(index / columns, rows);
        layout.specs.push_back({.id = std::to_string(index), .view = warp::View{{left, top}, {right, bottom}}});
        if (index % 3 == 2) layout.specs.back().match.gamma = in(1.8, 2.6);

        warp::Alignment alignment{.flip_h = in(0, 1) < 0.3, .flip_v = in(0, 1) < 0.3};
        const double turn = in(-0.15, 0.15);
        for (Uv& corner : alignment.corners) {
            corner = {corner.u - (turn * (corner.v - 0.5)) + in(-0.07, 0.07),
                      corner.v + (turn * (corner.u - 0.5)) + in(-0.07, 0.07)};
        }
        const warp::Warp flat = must(warp::Warp::solve(alignment));
        for (const Uv cell : {Uv{0, 0}, {0.55, 0.1}, {0.1, 0.55}}) {
            const Uv at{cell.u + in(0.05, 0.35), cell.v + in(0.05, 0.35)};
            alignment.points.push_back({std::to_string(alignment.points.size()),
                                        flat.field_at(at),
                                        {at.u + in(-0.03, 0.03), at.v + in(-0.03, 0.03)},
                                        in(0.3, 0.5)});
        }
        layout.alignments.push_back(alignment);
    }
    return layout;
}

struct WallErrors {
    /// In linear light, of 255.
    double sum = 0;
    /// The largest change of a weight from one pixel to the next, times the overlap's width there in pixels. A straight
    /// ramp has 1, the usual curve 2, and a hard edge the whole width.
    double steepness = 0;
    /// The largest weight on an edge that lies in another's picture.
    double edge = 0;
    int overlapped_places = 0;
};

void add_weight_errors(WallErrors& errors, const SimulatedProjector& projector, Uv pixel, double depth,
                       double overlap_px) {
    // The light of one 8-bit level, near white.
    constexpr double one_level = 0.01;
    if (depth <= 0) return;
    const double weight = projector.light_at(pixel, 0);
    if (depth < 0.5) errors.edge = std::max(errors.edge, weight);
    for (const Uv next : {Uv{pixel.u + 1, pixel.v}, {pixel.u, pixel.v + 1}}) {
        const double step = std::abs(projector.light_at(next, 0) - weight) - one_level;
        errors.steepness = std::max(errors.steepness, step * overlap_px);
    }
}

WallErrors errors_of(const std::vector<SimulatedProjector>& projectors) {
    // Where two edges cross, one weight must go from 0 to 1 in no distance. No blend is smooth there.
    constexpr double near_crossing = 12;
    WallErrors errors;
    for (int y = 1; y < wall_canvas.height; y += 2) {
        for (int x = 1; x < wall_canvas.width; x += 2) {
            const Uv place{(x + 0.5) / wall_canvas.width, (y + 0.5) / wall_canvas.height};
            std::vector<Uv> pixels;
            std::vector<double> depths;
            depths.reserve(projectors.size());
            for (const SimulatedProjector& each : projectors)
                depths.push_back(each.depth_of(place, pixels.emplace_back(each.pixel_for(place))));
            const double deepest = std::ranges::max(depths);
            const auto near_edges = std::ranges::count_if(depths, [](double d) { return std::abs(d) < near_crossing; });
            // The rim of all the light is as sharp as a pixel.
            if (deepest < 1.5 || (deepest < near_crossing && near_edges > 1)) continue;

            for (int channel = 0; channel < 3; ++channel) {
                double sum = 0;
                for (std::size_t index = 0; index < projectors.size(); ++index)
                    sum += projectors[index].light_at(pixels[index], channel);
                errors.sum = std::max(errors.sum, 255 * std::abs(sum - BlendedWall::canvas_light(place, channel)));
            }
            if (std::ranges::count_if(depths, [](double depth) { return depth > 0; }) < 2) continue;
            ++errors.overlapped_places;
            std::vector<double> sorted = depths;
            std::ranges::sort(sorted, std::greater());
            for (std::size_t index = 0; index < projectors.size(); ++index)
                add_weight_errors(errors, projectors[index], pixels[index], depths[index], sorted[0] + sorted[1]);
        }
    }
    return errors;
}

TEST_CASE("In random layouts the light on the wall adds up to the canvas, with no hard edge, and keeps out") {
    BlendedWall wall;
    const Rect kept{200, 90, 290, 170};
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        const auto [specs, alignments] = random_layout(2 + static_cast<int>(seed % 5), seed);
        const WallErrors errors = errors_of(wall.project(specs, alignments));
        CAPTURE(seed, errors.sum, errors.steepness, errors.edge, errors.overlapped_places);
        CHECK(errors.overlapped_places > 1000);
        CHECK(errors.sum <= 2);
        CHECK(errors.steepness < 4);
        CHECK(errors.edge < 0.01);

        std::vector<warp::OutputSpec> lifted = specs;
        for (warp::OutputSpec& spec : lifted) spec.match.black = 0.05;
        int kept_pixels = 0;
        int lit_pixels = 0;
        for (const SimulatedProjector& each : wall.project(lifted, alignments, box_mask(wall_canvas, kept))) {
            for (int y = 0; y < projector_size.height; ++y) {
                for (int x = 0; x < projector_size.width; ++x) {
                    const Uv place = each.lands_at({x + 0.5, y + 0.5});
                    const double across = place.u * wall_canvas.width;
                    const double down = place.v * wall_canvas.height;
                    if (across < kept.x0 || across > kept.x1 || down < kept.y0 || down > kept.y1) continue;
                    ++kept_pixels;
                    lit_pixels += pixel(each.frame, x, y) == black ? 0 : 1;
                }
            }
        }
        CHECK(kept_pixels > 1000);
        CHECK(lit_pixels == 0);
    }
}

TEST_CASE("Two side by side cross over in the middle, from the top row to the bottom one") {
    BlendedWall wall;
    const auto pair = wall.project({viewing("left", 0, 0.6), viewing("right", 0.4, 1)});
    for (const double v : {0.003, 0.5, 0.997}) {
        double before = 1;
        for (int step = 0; step <= 40; ++step) {
            const Uv place{0.3 + (0.01 * step), v};
            const double weight = wall_light({pair[0]}, place);
            CAPTURE(place.u, v, weight);
            CHECK(std::abs(wall_light(pair, place) - 1) <= 2.0 / 255);
            CHECK(weight <= before);
            CHECK(before - weight < 0.12);
            if (step == 20) CHECK(std::abs(weight - 0.5) < 0.01);
            before = weight;
        }
        CHECK(before == 0);
    }
}

TEST_CASE("Views that abut, coincide, hold one another or have bars are lit once") {
    BlendedWall wall;
    const warp::OutputSpec inset{.id = "inset", .view = warp::View{{0.3, 0.3}, {0.7, 0.7}}};
    using Specs = std::vector<warp::OutputSpec>;
    for (const Specs& specs : {Specs{viewing("a", 0, 0.5), viewing("b", 0.5, 1)},
                               {viewing("a", 0, 1), viewing("b", 0, 1)},
                               {viewing("a", 0, 1), inset}}) {
        CHECK(errors_of(wall.project(specs)).sum <= 2);
    }
    const auto barred =
        wall.project({viewing("a", 0, 0.6), viewing("b", 0.4, 1)}, {{.fit = warp::Fit::fit}, {.fit = warp::Fit::fill}});
    CHECK(errors_of(barred).sum <= 2);
    CHECK(errors_of(barred).edge < 0.01);
}

TEST_CASE("A stack doubles the light, and an output that is not enabled leaves its share to the others") {
    BlendedWall wall;
    std::vector specs{viewing("left", 0, 0.6), viewing("right", 0.4, 1)};
    specs.push_back({.id = "left 2", .stack = "left"});
    specs.push_back({.id = "right 2", .stack = "right"});
    const auto lights = [&] {
        const auto projectors = wall.project(specs);
        std::vector<int> halves;
        for (const double u : {0.2, 0.5, 0.8})
            halves.push_back(static_cast<int>(std::lround(20 * wall_light(projectors, {u, 0.5}))));
        return halves;
    };
    CHECK(lights() == std::vector{40, 40, 40});
    specs[0].is_enabled = false;
    CHECK(lights() == std::vector{20, 30, 40});
    specs[3].is_enabled = false;
    CHECK(lights() == std::vector{20, 20, 20});
    specs[2].is_enabled = false;
    CHECK(lights() == std::vector{0, 20, 20});
}

TEST_CASE("The black lift makes a dark wall even, however many projectors reach each place") {
    constexpr double leak = 0.01;
    BlendedWall wall;
    wall.paint("0.0, 0.0, 0.0");
    std::vector<warp::OutputSpec> grid;
    for (const Uv corner : {Uv{0, 0}, {0.4, 0}, {0, 0.4}, {0.4, 0.4}}) {
        grid.push_back({.id = std::to_string(grid.size()),
                        .view = warp::View{corner, {corner.u + 0.6, corner.v + 0.6}},
                        .match = {.black = leak}});
    }
    const auto projectors = wall.project(grid);
    for (const auto& [place, reaching] :
         {std::pair{Uv{0.2, 0.2}, 1}, {{0.5, 0.2}, 2}, {{0.8, 0.5}, 2}, {{0.5, 0.5}, 4}})
        CHECK(std::abs(wall_light(projectors, place) + (reaching * leak) - (4 * leak)) < 0.2 * leak);
}

TEST_CASE("Gain and gamma are in linear light") {
    BlendedWall wall;
    const auto one = wall.project({{.match = {.gain = {0.5, 1, 2}, .gamma = 2}}});
    CHECK(undithered_pixel(one[0].frame, 160, 120)[0] == std::lround(255 * std::sqrt(0.5)));
    CHECK(std::abs(wall_light(one, {0.25, 0.5}, 1) - 0.25) < 0.005);
    CHECK(std::abs(wall_light(one, {0.25, 0.5}, 2) - 0.2) < 0.005);
}

TEST_CASE("A footprint is whole even where the output reaches past the horizon of its perspective") {
    const warp::Alignment steep{.corners = {{{0.45, 0.5}, {0.55, 0.5}, {0.9, 0.9}, {0.1, 0.9}}}};
    const warp::PlacedOutput output{.view = {{0.2, 0}, {0.8, 1}},
                                    .warp = std::make_shared<warp::Warp>(must(warp::Warp::solve(steep)))};
    const warp::Polygon picture = warp::Footprint::of(output, projector_size, wall_canvas).picture;
    for (const Uv inside : {Uv{0.21, 0.01}, {0.79, 0.01}, {0.79, 0.99}, {0.21, 0.99}})
        CHECK(warp::contains(picture, inside));
    CHECK(!warp::contains(picture, {0.19, 0.5}));
}

}  // namespace
}  // namespace limn::test
