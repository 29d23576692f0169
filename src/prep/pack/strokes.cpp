#include "prep/pack/strokes.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/limits.hpp"
#include "prep/pack/colour_selection.hpp"

namespace limn::prep {
namespace {

constexpr std::size_t max_path_points = 65536;
constexpr std::size_t max_prompt_points = 32;
constexpr Names<9> tool_names{"object",  "wand",  "grabcut", "polygon", "rectangle",
                              "ellipse", "curve", "brush",   "region"};

cv::Point2d read_uv(const json::Node& node) {
    const std::vector<double> uv = node.numbers(2);
    return {uv[0], uv[1]};
}

std::vector<cv::Point2d> read_path(const json::Node& list, std::size_t min, std::size_t max = max_path_points) {
    std::vector<cv::Point2d> path;
    for (const json::Node& point : list.items(max)) path.push_back(read_uv(point));
    if (path.size() < min) list.expected(fmt::format("at least {} of [u, v]", min));
    return path;
}

cv::Point2d held_to_canvas(cv::Point2d uv) {
    return {std::clamp(uv.x, 0.0, 1.0), std::clamp(uv.y, 0.0, 1.0)};
}

/// The part of a box that is on the canvas. It may be given from any corner.
cv::Rect2d read_box_on_canvas(const json::Node& node) {
    const std::vector<double> uv = node.numbers(4);
    return {held_to_canvas({uv[0], uv[1]}), held_to_canvas({uv[2], uv[3]})};
}

Shape read_shape(const json::Node& stroke, std::string_view name) {
    Shape shape{.kind =
                    static_cast<Shape::Kind>(std::ranges::find(Shape::kind_names, name) - Shape::kind_names.begin())};
    if (shape.kind == Shape::Kind::rectangle || shape.kind == Shape::Kind::ellipse) {
        const std::vector<double> uv = stroke[name].numbers(4);
        shape.points = {{uv[0], uv[1]}, {uv[2], uv[3]}};
        return shape;
    }
    shape.points = read_path(stroke[name], 3);
    if (shape.kind != Shape::Kind::curve || shape.points.empty()) return shape;
    for (const json::Node& corner : stroke["corners"].items(max_path_points))
        shape.corners.insert(corner.integer_in(0, static_cast<int>(shape.points.size()) - 1));
    return shape;
}

Prompt read_prompt(const json::Node& node) {
    Prompt prompt;
    for (const cv::Point2d uv : read_path(node["include"], 0, max_prompt_points))
        prompt.include.emplace_back(held_to_canvas(uv));
    for (const cv::Point2d uv : read_path(node["exclude"], 0, max_prompt_points))
        prompt.exclude.emplace_back(held_to_canvas(uv));
    if (node["box"].is_set()) prompt.box = read_box_on_canvas(node["box"]);
    if (node["alternative"].is_set()) prompt.alternative = node["alternative"].integer_in(0, 2);
    if (prompt.box && prompt.box->empty()) node["box"].error("holds none of the canvas; draw it round one thing");
    if (!prompt.box && prompt.include.empty()) node.expected("a box, or at least one point in include");
    return prompt;
}

GrabCut read_grab_cut(const json::Node& node, Size canvas) {
    const cv::Rect2d uv = read_box_on_canvas(node);
    const cv::Matx33d zoom = scaling({1, 1}, to_cv(canvas));
    const cv::Rect box(cv::Point(transformed(zoom, uv.tl())), cv::Point(transformed(zoom, uv.br())));
    if (!can_grab_cut(box, canvas)) node.error("draw the box round one thing, with some of its surroundings outside");
    return {box};
}

decltype(Stroke::tool) read_tool(const json::Node& stroke, std::string_view name, const Draft& pack) {
    const json::Node node = stroke[name];
    if (name == "object") return read_prompt(node);
    if (name == "grabcut") return read_grab_cut(node, pack.size);
    if (name == "brush") return Brush{read_path(node, 1), stroke["radius"].number_in(0, limits::side_px)};
    if (name == "wand")
        return Wand{held_to_canvas(read_uv(node)),
                    stroke["tolerance"].is_set() ? stroke["tolerance"].number_in(1, 100) : 20};
    if (name == "region") {
        const auto index = node.choice<std::size_t>("layer id", pack.ids());
        return index ? Patch::of(pack.regions[*index]) : Patch();
    }
    return read_shape(stroke, name);
}

}  // namespace

std::vector<Stroke> read_strokes(const json::Node& list, const PackFolder& folder) {
    if (list.raw().empty()) list.expected("a list of strokes");
    std::vector<Stroke> strokes;
    for (const json::Node& node : list.items(max_strokes)) {
        const auto is_used = [&](std::string_view tool) { return node[tool].is_set(); };
        if (std::ranges::count_if(tool_names, is_used) != 1) {
            node.expected(fmt::format("exactly one of {}", fmt::join(tool_names, ", ")));
            continue;
        }
        const std::string_view name = *std::ranges::find_if(tool_names, is_used);
        Stroke& stroke =
            strokes.emplace_back(read_tool(node, name, folder.existing()), node["subtract"].boolean(false));
        if (name != "object" && name != "wand" && name != "grabcut") continue;
        if (folder.photo().empty()) node.error("needs a photo, and the pack has none; import one");
        stroke.key = nlohmann::json{name, node[name].raw(), node["tolerance"].raw()}.dump();
    }
    return strokes;
}

}  // namespace limn::prep
