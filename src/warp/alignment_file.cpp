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

Alignment read_fields(const json::Node& root) {
    root.expect_object({"version", "enabled", "background", "corners", "points", "flip_h", "flip_v", "fit"});
    if (root["version"].is_set()) root["version"].expect_version_1();
    Alignment alignment{.enabled = root["enabled"].boolean(true),
                        .background = root["background"].string("#000000"),
                        .flip_h = root["flip_h"].boolean(false),
                        .flip_v = root["flip_v"].boolean(false)};
    if (root["fit"].is_set()) {
        alignment.fit = root["fit"].choice<Fit>("fit", fit_names, Severity::warning).value_or(Fit::stretch);
    }
    if (const auto corners = root["corners"].items(); corners.size() == alignment.corners.size()) {
        std::ranges::transform(corners, alignment.corners.begin(), read_uv);
    } else if (root["corners"].is_array()) {
        root["corners"].expected("4 corners, clockwise from the top left");
    }
    for (const json::Node& point : root["points"].items(limits::warp_points)) {
        point.expect_object({"id", "anchor", "dest", "radius"});
        alignment.points.push_back({.id = point["id"].string(),
                                    .anchor = read_uv(point["anchor"]),
                                    .dest = read_uv(point["dest"]),
                                    .radius = point["radius"].number()});
    }
    return alignment;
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

std::string alignment_text(const Alignment& alignment) {
    auto corners = nlohmann::json::array();
    for (const Uv corner : alignment.corners) corners.push_back(uv_json(corner));
    auto points = nlohmann::json::array();
    for (const Handle& handle : alignment.points) {
        points.push_back({{"id", handle.id},
                          {"anchor", uv_json(handle.anchor)},
                          {"dest", uv_json(handle.dest)},
                          {"radius", handle.radius}});
    }
    return json::pretty({{"version", 1},
                         {"enabled", alignment.enabled},
                         {"background", alignment.background},
                         {"corners", corners},
                         {"points", points},
                         {"flip_h", alignment.flip_h},
                         {"flip_v", alignment.flip_v},
                         {"fit", fit_names[std::to_underlying(alignment.fit)]}});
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
