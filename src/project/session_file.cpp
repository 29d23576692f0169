#include "project/session_file.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace limn::project {
namespace {

double read_clamped(const json::Node& node, double max, std::optional<double> fallback = {}) {
    const double value = node.number(fallback);
    if (value < 0 || value > max)
        node.warning(fmt::format("{} is outside 0 to {}, so the nearer of those is used", value, max));
    return std::clamp(value, 0.0, max);
}

NamedValues read_values(const json::Node& node) {
    NamedValues values;
    for (const auto& [name, value] : node.members())
        values[name] = name == Knobs::mute || name == Knobs::solo ? value.number_or_bool() : value.number();
    return values;
}

}  // namespace

Thresholds Thresholds::from(const json::Node& node) {
    const Thresholds thresholds{node["a_ms"].number(), node["b_ms"].number()};
    const bool are_in_order = 0 < thresholds.a_ms && thresholds.a_ms < thresholds.b_ms && thresholds.b_ms <= 1000;
    if (!are_in_order) node.expected("0 < a_ms < b_ms <= 1000");
    return thresholds;
}

Overrides read_overrides(const json::Node& node) {
    Overrides overrides;
    for (const auto& [binding, values] : node.members()) overrides[binding] = read_values(values);
    return overrides;
}

Knobs read_knobs(const json::Node& node) {
    Knobs knobs{.sliders = read_values(node["params"]), .overrides = read_overrides(node["overrides"])};
    if (const json::Node masters = node["masters"]; masters.is_set()) {
        masters.expect_object({"brightness", "speed", "saturation", "audioListen"});
        for (const MasterSpec& master : master_specs)
            knobs.masters.*master.value = read_clamped(masters[master.name], master.max);
    }
    return knobs;
}

std::optional<OperatorState> read_session(const Path& file, Report& report) {
    const std::size_t errors_before = report.error_count();
    const auto document = json::Document::read(file, report);
    if (!document) return std::nullopt;
    const json::Node root = document->root();
    root.expect_object({"version", "masters", "crossfade", "dimmer", "blackout", "params", "overrides",
                        "probeThresholds", "mediaBudgetMb", "flashLimit", "projectorCalibration"});
    if (root["version"].is_set()) root["version"].expect_version_1();

    OperatorState session{.knobs = read_knobs(root)};
    show::Settings& settings = session.settings;
    settings.crossfade_s = read_clamped(root["crossfade"], show::Settings::max_crossfade_s, settings.crossfade_s);
    settings.dimmer = read_clamped(root["dimmer"], 1, settings.dimmer);
    settings.is_blacked_out = root["blackout"].is_set() && root["blackout"].number_or_bool() >= 0.5;
    if (root["probeThresholds"].is_set()) session.engine.thresholds = Thresholds::from(root["probeThresholds"]);
    if (root["mediaBudgetMb"].is_set()) session.engine.media_budget_mb = root["mediaBudgetMb"].integer_in(0, 1 << 30);
    session.engine.limits_flashes = root["flashLimit"].boolean(true);
    session.engine.calibration = root["projectorCalibration"].raw().dump();
    return report.error_count() == errors_before ? std::optional(std::move(session)) : std::nullopt;
}

nlohmann::json masters_json(const Masters& masters) {
    nlohmann::json values;
    for (const MasterSpec& master : master_specs) values[master.name] = masters.*master.value;
    return values;
}

nlohmann::json knobs_json(const Knobs& knobs) {
    return {{"masters", masters_json(knobs.masters)}, {"params", knobs.sliders}, {"overrides", knobs.overrides}};
}

std::string session_text(const OperatorState& session) {
    nlohmann::json file = knobs_json(session.knobs);
    file.update({{"version", 1},
                 {"crossfade", session.settings.crossfade_s},
                 {"dimmer", session.settings.dimmer},
                 {"blackout", session.settings.is_blacked_out},
                 {"projectorCalibration", nlohmann::json::parse(session.engine.calibration)}});
    if (const auto& thresholds = session.engine.thresholds)
        file["probeThresholds"] = {{"a_ms", thresholds->a_ms}, {"b_ms", thresholds->b_ms}};
    if (session.engine.media_budget_mb) file["mediaBudgetMb"] = *session.engine.media_budget_mb;
    if (!session.engine.limits_flashes) file["flashLimit"] = false;
    return json::pretty(file);
}

}  // namespace limn::project
