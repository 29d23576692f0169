#include "warp/alignment_file.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "base/limits.hpp"

namespace limn::warp {
namespace {

Uv read_uv(const json::Node& node) {
    const auto pair = node.numbers(2);
    return {pair[0], pair[1]};
}

nlohmann::json uv_json(Uv point) {
    return {point.u, point.v};
}

std::optional<Field> read_field(const json::Node& node) {
    node.expect_object({"id", "columns", "rows", "offsets"});
    const Size grid{node["columns"].integer_in(2, limits::warp_field_side),
                    node["rows"].integer_in(2, limits::warp_field_side)};
    if (std::min(grid.width, grid.height) < 2 || std::max(grid.width, grid.height) > limits::warp_field_side)
        return std::nullopt;
    const std::vector<double> offsets = node["offsets"].numbers(2 * grid.area());
    return Field(grid, {offsets.begin(), offsets.end()});
}

std::optional<Field> read_field_file(const Path& file, Report& report) {
    Report problems;
    const auto document = json::Document::read(file, problems);
    const auto field = document ? read_field(document->root()) : std::nullopt;
    report.append(problems, Severity::warning);
    return problems.failed() ? std::nullopt : field;
}

/// Every key but the points and the field.
void read_settings(const json::Node& node, Alignment& alignment, Severity if_fit_is_unknown) {
    alignment.enabled = node["enabled"].boolean(alignment.enabled);
    alignment.background = node["background"].string(alignment.background);
    alignment.flip_h = node["flip_h"].boolean(alignment.flip_h);
    alignment.flip_v = node["flip_v"].boolean(alignment.flip_v);
    if (node["fit"].is_set())
        alignment.fit = node["fit"].choice<Fit>("fit", fit_names, if_fit_is_unknown).value_or(Fit::stretch);
    if (const auto corners = node["corners"].items(); corners.size() == alignment.corners.size()) {
        std::ranges::transform(corners, alignment.corners.begin(), read_uv);
    } else if (node["corners"].is_array()) {
        node["corners"].expected("4 corners, clockwise from the top left");
    }
}

Alignment read_fields(const json::Node& root) {
    root.expect_object({"version", "enabled", "background", "corners", "points", "field", "flip_h", "flip_v", "fit"});
    if (root["version"].is_set()) root["version"].expect_version_1();
    Alignment alignment;
    read_settings(root, alignment, Severity::warning);
    for (const json::Node& point : root["points"].items(limits::warp_points)) {
        point.expect_object({"id", "anchor", "dest", "radius"});
        alignment.points.push_back({.id = point["id"].string(),
                                    .anchor = read_uv(point["anchor"]),
                                    .dest = read_uv(point["dest"]),
                                    .radius = point["radius"].number()});
    }
    return alignment;
}

std::vector<Handle> read_changed_points(const json::Node& list, const Warp& current) {
    constexpr double default_radius = 0.35;
    const std::vector<Handle>& existing = current.alignment().points;
    std::vector<Handle> handles;
    for (const json::Node& point : list.items(limits::warp_points)) {
        point.expect_object({"id", "anchor", "dest", "radius"});
        Handle handle{.id = point["id"].string(""), .dest = read_uv(point["dest"])};
        const auto same = std::ranges::find(existing, handle.id, &Handle::id);
        const bool is_new = same == existing.end();
        handle.anchor = is_new ? current.field_at(handle.dest) : same->anchor;
        if (point["anchor"].is_set()) handle.anchor = read_uv(point["anchor"]);
        handle.radius = point["radius"].number(is_new ? default_radius : same->radius);
        handles.push_back(std::move(handle));
    }
    int number = 0;
    for (Handle& handle : handles) {
        while (handle.id.empty()) {
            const std::string id = fmt::format("p{}", ++number);
            if (!std::ranges::contains(handles, id, &Handle::id)) handle.id = id;
        }
    }
    return handles;
}

std::optional<Warp> from_matrix(const json::Node& node) {
    const auto rows = node.items();
    if (rows.size() != 3) return std::nullopt;
    Homography output_to_source;
    auto* next = output_to_source.rows.data();
    for (const json::Node& row : rows) next = std::ranges::copy(row.numbers(3), next).out;

    // The matrix runs from the output to the picture, and corners say where the picture lands on the output.
    const auto source_to_output = output_to_source.inverse();
    if (!source_to_output) return std::nullopt;
    Alignment alignment;
    std::ranges::transform(unit_square, alignment.corners.begin(), *source_to_output);
    const auto warp = Warp::solve(alignment);
    return warp ? std::optional(*warp) : std::nullopt;
}

}  // namespace

std::optional<Warp> read_alignment(const Path& file, const Path& folder, Report& report) {
    const std::size_t errors_before = report.error_count();
    const auto document = json::Document::read(file, report);
    if (!document) return std::nullopt;
    Alignment alignment = read_fields(document->root());
    if (const json::Node field = document->root()["field"]; field.is_set())
        alignment.field = read_field_file(folder / field.string(), report);
    if (report.error_count() > errors_before) return std::nullopt;
    auto warp = Warp::solve(std::move(alignment));
    if (warp) return *std::move(warp);
    document->root().error(warp.error().message);
    return std::nullopt;
}

Alignment changed_alignment(const Warp& current, const json::Node& change) {
    Alignment alignment = current.alignment();
    read_settings(change, alignment, Severity::error);
    // A client may send back what it was given, which only names the field.
    const json::Node field = change["field"];
    const bool is_same_field = alignment.field && field.is_object() && !field["offsets"].is_set() &&
                               field["id"].raw() == alignment.field->id();
    if (!field.is_missing() && !is_same_field) alignment.field = field.is_set() ? read_field(field) : std::nullopt;
    const auto before = Homography::from_corners(current.alignment().corners);
    const auto after = Homography::from_corners(alignment.corners);
    if (change["points"].is_set()) {
        alignment.points = read_changed_points(change["points"], current);
    } else if (change["corners"].is_set() && before && after) {
        for (Handle& handle : alignment.points) {
            const Uv from = (*before)(handle.anchor);
            const Uv to = (*after)(handle.anchor);
            handle.dest = {handle.dest.u + to.u - from.u, handle.dest.v + to.v - from.v};
        }
    }
    return alignment;
}

std::string alignment_text(const Alignment& alignment) {
    nlohmann::json content = alignment_json(alignment);
    if (alignment.field) content["field"] = field_file_name(*alignment.field);
    return json::pretty(content);
}

std::string field_file_name(const Field& field) {
    return fmt::format("{}{}.json", field_file_prefix, field.id());
}

nlohmann::json field_json(const Field& field) {
    return json::in_single_precision({{"id", field.id()},
                                      {"columns", field.grid().width},
                                      {"rows", field.grid().height},
                                      {"offsets", std::vector(field.offsets().begin(), field.offsets().end())}});
}

nlohmann::json whole_alignment_json(const Alignment& alignment) {
    nlohmann::json content = alignment_json(alignment);
    content["field"] = alignment.field ? field_json(*alignment.field) : nullptr;
    return content;
}

nlohmann::json alignment_json(const Alignment& alignment) {
    auto corners = nlohmann::json::array();
    for (const Uv corner : alignment.corners) corners.push_back(uv_json(corner));
    auto points = nlohmann::json::array();
    for (const Handle& handle : alignment.points) {
        points.push_back({{"id", handle.id},
                          {"anchor", uv_json(handle.anchor)},
                          {"dest", uv_json(handle.dest)},
                          {"radius", handle.radius}});
    }
    return {{"version", 1},
            {"enabled", alignment.enabled},
            {"background", alignment.background},
            {"corners", corners},
            {"points", points},
            {"flip_h", alignment.flip_h},
            {"flip_v", alignment.flip_v},
            {"fit", fit_names[std::to_underlying(alignment.fit)]}};
}

std::optional<Warp> migrate_calibration(const Path& file, Report& report) {
    // The file's own reader reports whatever else is wrong with it.
    Report problems;
    const auto document = json::Document::read(file, problems);
    if (!document) return std::nullopt;
    const json::Node matrix = document->root()["projectorCalibration"];
    if (!matrix.is_set()) return std::nullopt;
    auto warp = from_matrix(matrix);
    if (warp && !problems.failed()) return warp;
    report.warning(matrix.place() + ": is ignored; expected 3 rows of 3 numbers that can be inverted");
    return std::nullopt;
}

}  // namespace limn::warp
