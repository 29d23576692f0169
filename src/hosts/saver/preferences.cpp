#include "hosts/saver/preferences.hpp"

#include <nlohmann/json.hpp>

#include <random>
#include <utility>

#include "platform/log.hpp"
#include "platform/user_folders.hpp"

namespace limn::hosts {
namespace {

Preferences read_object(const json::Node& node) {
    if (!node.expect_object({"version", "scene", "preset", "speed", "crtIntensity", "fps"})) return {};
    if (node["version"].is_set()) node["version"].expect_version_1();
    Preferences preferences{.settings = retro::read_settings(node, "scene")};
    preferences.fps = node["fps"].number(preferences.fps);
    if (preferences.fps < Preferences::min_fps || preferences.fps > Preferences::max_fps)
        node["fps"].expected(fmt::format("a number from {} to {}", Preferences::min_fps, Preferences::max_fps));
    return preferences;
}

Preferences read_or_default(const std::optional<json::Document>& document, const Report& problems, Report& report) {
    const Preferences preferences = document ? read_object(document->root()) : Preferences{};
    report.append(problems, Severity::warning);
    if (!problems.failed()) return preferences;
    report.warning("the saver's settings cannot be used, so it has its defaults");
    return {};
}

}  // namespace

Path Preferences::usual_file() {
    return user_config_folder() / "saver.json";
}

Preferences Preferences::read(const Path& file, Report& report) {
    Report problems;
    return path_exists(file) ? read_or_default(json::Document::read(file, problems), problems, report) : Preferences{};
}

Preferences Preferences::from_sheet(const std::string& scene, const std::string& preset, double crt_intensity,
                                    Report& report) {
    Report problems;
    const nlohmann::json values{{"scene", scene}, {"preset", preset}, {"crtIntensity", crt_intensity}};
    return read_or_default(json::Document::of(values, "the saver's options", problems), problems, report);
}

Result<> Preferences::save(const Path& file) const {
    Report problems;
    std::ignore = read(file, problems);
    if (!problems.problems().empty()) {
        const std::string aside = file.string() + ".bad";
        if (std::rename(file.c_str(), aside.c_str()) != 0) return errno_failure(file, "set it aside");
        log::warning("the old settings held what cannot be saved again, and are kept as " + aside);
    }
    return write_file(file, json::pretty({{"version", 1},
                                          {"scene", settings.scene},
                                          {"preset", retro::preset_ids[settings.preset]},
                                          {"speed", retro::speed_names[std::to_underlying(settings.speed)]},
                                          {"crtIntensity", settings.crt_intensity},
                                          {"fps", fps}}));
}

std::uint32_t fresh_seed() {
    return std::random_device()();
}

}  // namespace limn::hosts
