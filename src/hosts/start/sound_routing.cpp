#include "hosts/start/sound_routing.hpp"

#include <nlohmann/json.hpp>

#include "hosts/speakers/system_output.hpp"
#include "hosts/start/device_choices.hpp"
#include "platform/file_stamps.hpp"

namespace limn::hosts {

sound::Routing RoutingFlags::over(sound::Routing chosen) const {
    const auto output = [](const std::string& name) {
        return in_lower_case(trimmed(name)) == "none" ? std::nullopt : std::optional(name);
    };
    if (live) chosen.live = output(*live);
    if (design) chosen.design = output(*design);
    chosen.offset_ms = offset_ms.value_or(chosen.offset_ms);
    return chosen;
}

std::function<sound::Routing()> follow_routing(RoutingFlags flags) {
    struct Known {
        FileStamps file;
        sound::Routing routing;
    };
    return [flags = std::move(flags), known = std::make_shared<std::optional<Known>>()] {
        std::optional<Known>& last = *known;
        if (!last || last->file.changed()) {
            FileStamps file;
            file.note(DeviceChoices::file());
            last = Known{std::move(file), flags.over(DeviceChoices::read_or_last_good().routing)};
        }
        return last->routing;
    };
}

nlohmann::json speakers_report() {
    const auto devices = list_speakers();
    nlohmann::json report{{"devices", nlohmann::json::array()}, {"problem", devices ? "" : devices.error().message}};
    for (const sound::Device& device : devices.value_or(std::vector<sound::Device>()))
        report["devices"].push_back({{"id", device.id}, {"name", device.name}, {"is_default", device.is_default}});
    return report;
}

nlohmann::json outputs_payload(const nlohmann::json& report, const sound::Routing& routing) {
    std::vector<sound::Device> devices;
    auto names = nlohmann::json::array();
    for (const nlohmann::json& each : report.at("devices")) {
        devices.push_back({each.value("id", ""), each.value("name", ""), each.value("is_default", false)});
        names.push_back(devices.back().name);
    }
    const auto outcome = [&](const std::optional<std::string>& name, const std::optional<std::string>& live) {
        nlohmann::json found{{"name", nullptr}, {"problem", nullptr}};
        if (!name) return found;
        if (const auto device = sound::choose_device(devices, {*name, live})) {
            found["name"] = device->name;
        } else {
            const std::string problem = report.value("problem", "");
            found["problem"] = problem.empty() ? device.error().message : problem;
        }
        return found;
    };
    return {{"names", names},
            {"live", outcome(routing.live, std::nullopt)},
            {"design", outcome(routing.design, routing.live)}};
}

}  // namespace limn::hosts
