#include <cmath>

#include "prep/pack/edit_actions.hpp"
#include "prep/pack/outline.hpp"
#include "scene/plane.hpp"

namespace limn::prep {
namespace {

constexpr int max_grid_cells_along = 64;

/// Where a cell starts and ends, from 0 to 1 across the quad.
using CellSpan = std::pair<double, double>;

/// The outer cells reach the quad's sides, so its corners can be put on those of the outer windows.
std::vector<CellSpan> cell_spans(int count, double gap, bool is_reversed) {
    const double pitch = 1 / (count - gap);
    std::vector<CellSpan> spans;
    for (int step = 0; step < count; ++step) {
        const int index = is_reversed ? count - 1 - step : step;
        spans.emplace_back(index * pitch, (index + 1 - gap) * pitch);
    }
    return spans;
}

/// In reading order on the canvas, whichever corner the quad starts at and whichever way round it goes.
std::vector<Shape> grid_cells(const warp::Homography& to_canvas, cv::Size counts, cv::Point2d gap) {
    const auto at = [&](double u, double v) {
        const Uv uv = to_canvas({u, v});
        return cv::Point2d(uv.u, uv.v);
    };
    const cv::Point2d across = at(1, 0.5) - at(0, 0.5);
    const cv::Point2d down = at(0.5, 1) - at(0.5, 0);
    const bool is_turned = std::abs(across.x * down.y) < std::abs(across.y * down.x);
    const std::vector<CellSpan> columns = cell_spans(counts.width, gap.x, (is_turned ? across.y : across.x) < 0);
    const std::vector<CellSpan> rows = cell_spans(counts.height, gap.y, (is_turned ? down.x : down.y) < 0);
    std::vector<Shape> cells;
    for (const CellSpan& outer : is_turned ? columns : rows) {
        for (const CellSpan& inner : is_turned ? rows : columns) {
            const auto [left, right] = is_turned ? outer : inner;
            const auto [top, bottom] = is_turned ? inner : outer;
            cells.push_back({.points = {at(left, top), at(right, top), at(right, bottom), at(left, bottom)}});
        }
    }
    return cells;
}

cv::Point2d read_gap(const json::Node& node) {
    if (!node.is_set()) return {};
    const std::vector<double> gap = node.numbers(2);
    if (std::min(gap[0], gap[1]) < 0 || std::max(gap[0], gap[1]) >= 1) node.expected("two shares from 0 to under 1");
    return {gap[0], gap[1]};
}

}  // namespace

Result<Changes> add_grid(const Edit& edit) {
    const Params& params = edit.params;
    const std::optional<scene::Plane> quad = scene::read_plane(params["quad"]);
    const cv::Size counts(params["columns"].integer_in(1, max_grid_cells_along),
                          params["rows"].integer_in(1, max_grid_cells_along));
    const cv::Point2d gap = read_gap(params["gap"]);
    std::string tag = id_from_name(params["name"].string(""));
    LIMN_TRY(params.check());
    LIMN_TRY(edit.check_room(counts.area()));
    if (tag.empty()) tag = unused_tag("cell", edit.draft);

    const warp::Homography to_canvas =
        warp::Homography::from_corners(quad.value_or(scene::Plane()).corners).value_or(warp::Homography());
    Change change{Change::Kind::added};
    for (const Shape& cell : grid_cells(to_canvas, counts, gap)) {
        const Patch mask = cell.filled(edit.draft.size);
        if (mask.is_blank())
            return fail(Code::nothing_marked,
                        "A cell would be off the canvas, or too small to light. Change the grid.");
        Region& region = edit.draft.regions.emplace_back(claim_number(tag, edit.draft.retired), std::vector{tag});
        set_patch(region, mask);
        set_outline(region, {{cell}});
        change.ids.push_back(region.id);
    }
    return Changes{change};
}

}  // namespace limn::prep
