#include "engine/store/session_file.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace limn::engine {
namespace {

NamedValues read_values(const json::Node& node) {
    NamedValues values;
    for (const auto& [name, value] : node.members()) values[name] = value.number();
    return values;
}

}  // namespace

Thresholds Thresholds::from(const json::Node& node) {
    const Thresholds thresholds{node["a_ms"].number(), node["b_ms"].number()};
    const bool are_in_order = 0 < thresholds.a_ms && thresholds.a_ms < thresholds.b_ms && thresholds.b_ms <= 1000;
    if (!are_in_order) node.expected("0 < a_ms < b_ms <= 1000");
    return thresholds;
}

std::optional<OperatorState> read_session(const Path& file, Report& report) {
    const std::size_t errors_before = report.error_count();
    const auto document = json::Document::read(file, report);
    if (!document) return std::nullopt;
    const json::Node root = document->root();
    root.expect_object({"version", "masters", "crossfade", "dimmer", "params", "overrides", "probeThresholds",
                        "projectorCalibration"});
    if (root["version"].is_set()) root["version"].expect_version_1();

    OperatorState session{.knobs = {.sliders = read_values(root["params"])}};
    if (const json::Node masters = root["masters"]; masters.is_set()) {
        masters.expect_object({"brightness", "speed", "saturation", "audioListen"});
        for (const MasterSpec& master : master_specs) {
            session.knobs.masters.*master.value = std::clamp(masters[master.name].number(), 0.0, master.max);
        }
    }
    for (const auto& [binding, values] : root["overrides"].members())
        session.knobs.overrides[binding] = read_values(values);

    Settings& settings = session.settings;
    settings.crossfade_s =
        std::clamp(root["crossfade"].number(settings.crossfade_s), 0.0, Settings::longest_crossfade_s);
    settings.dimmer = std::clamp(root["dimmer"].number(settings.dimmer), 0.0, 1.0);
    if (root["probeThresholds"].is_set()) settings.thresholds = Thresholds::from(root["probeThresholds"]);
    settings.calibration = root["projectorCalibration"].raw().dump();
    return report.error_count() == errors_before ? std::optional(std::move(session)) : std::nullopt;
}

nlohmann::json masters_json(const Masters& masters) {
    nlohmann::json values;
    for (const MasterSpec& master : master_specs) values[master.name] = masters.*master.value;
    return values;
}

std::string session_text(const OperatorState& session) {
    const Settings& settings = session.settings;
    nlohmann::json file{{"version", 1},
                        {"masters", masters_json(session.knobs.masters)},
                        {"params", session.knobs.sliders},
                        {"overrides", session.knobs.overrides},
                        {"crossfade", settings.crossfade_s},
                        {"dimmer", settings.dimmer},
                        {"projectorCalibration", nlohmann::json::parse(settings.calibration)}};
    if (settings.thresholds)
        file["probeThresholds"] = {{"a_ms", settings.thresholds->a_ms}, {"b_ms", settings.thresholds->b_ms}};
    return json::pretty(file);
}

}  // namespace limn::engine
