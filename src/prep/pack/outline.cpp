#include "prep/pack/outline.hpp"

#include <algorithm>

#include "prep/pack/stroke_painter.hpp"

namespace limn::prep {
namespace {

bool are_shapes(const std::vector<Stroke>& strokes) {
    return std::ranges::all_of(strokes, [](const Stroke& each) { return std::holds_alternative<Shape>(each.tool); });
}

}  // namespace

std::vector<Stroke> outline_of(const Region& region, const PackFolder& folder) {
    // The stored points are rounded, which may move a level or two at an edge.
    constexpr double max_difference = 3;
    if (!region.entry.contains("outline") || region.box.empty()) return {};
    Report report;
    const auto stored = json::Document::of(region.entry["outline"], "outline", report);
    std::vector<Stroke> strokes = read_strokes(stored.root(), folder);
    if (report.failed() || !are_shapes(strokes)) return {};
    const Patch drawn = paint_shapes(strokes, folder.existing().size);
    const cv::Rect both = drawn.box | region.box;
    if (cv::norm(drawn.within(both), Patch::of(region).within(both), cv::NORM_INF) > max_difference) return {};
    return strokes;
}

void set_outline(Region& region, const std::vector<Stroke>& strokes) {
    if (are_shapes(strokes)) region.entry["outline"] = outline_json(strokes);
}

nlohmann::json outline_json(const std::vector<Stroke>& strokes) {
    nlohmann::json list = nlohmann::json::array();
    for (const Stroke& stroke : strokes) list.push_back(std::get<Shape>(stroke.tool).to_json(stroke.subtracts));
    return list;
}

}  // namespace limn::prep
