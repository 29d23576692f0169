#include "engine/session_file.hpp"

#include <algorithm>

#include "base/json.hpp"

namespace limn::engine {
namespace {

scene::NamedValues read_values(const json::Node& node) {
    scene::NamedValues values;
    for (const auto& [name, value] : node.members()) values[name] = value.number();
    return values;
}

}  // namespace

std::optional<scene::Knobs> read_session(const Path& file, Report& report) {
    const std::size_t errors_before = report.error_count();
    const auto document = json::Document::read(file, report);
    if (!document) return std::nullopt;
    const json::Node root = document->root();
    root.expect_object(
        {"version", "masters", "crossfade", "params", "overrides", "probeThresholds", "projectorCalibration"});
    if (root["version"].is_set()) root["version"].expect_version_1();

    scene::Knobs knobs{.sliders = read_values(root["params"])};
    if (const json::Node masters = root["masters"]; masters.is_set()) {
        masters.expect_object({"brightness", "speed", "saturation", "audioListen"});
        const auto read = [&](std::string_view name, double most) {
            return std::clamp(masters[name].number(), 0.0, most);
        };
        knobs.masters = {.brightness = read("brightness", 2),
                         .speed = read("speed", 8),
                         .saturation = read("saturation", 2),
                         .audio_listen = read("audioListen", 1)};
    }
    for (const auto& [binding, values] : root["overrides"].members()) {
        knobs.overrides[binding] = read_values(values);
        // A solo left on last night would keep most of tonight's show dark.
        knobs.overrides[binding].erase(std::string(scene::Knobs::solo));
    }
    if (report.error_count() > errors_before) return std::nullopt;
    return knobs;
}

}  // namespace limn::engine
