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

/// Every key but the points.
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
    root.expect_object({"version", "enabled", "background", "corners", "points", "flip_h", "flip_v", "fit"});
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

std::optional<Warp> read_alignment(const Path& file, Report& report) {
    const std::size_t errors_before = report.error_count();
    const auto document = json::Document::read(file, report);
    if (!document) return std::nullopt;
    Alignment alignment = read_fields(document->root());
    if (report.error_count() > errors_before) return std::nullopt;
    auto warp = Warp::solve(std::move(alignment));
    if (warp) return *std::move(warp);
    document->root().error(warp.error().message);
    return std::nullopt;
}

Alignment changed_alignment(const Warp& current, const json::Node& change) {
    Alignment alignment = current.alignment();
    read_settings(change, alignment, Severity::error);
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
    return json::pretty(alignment_json(alignment));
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
