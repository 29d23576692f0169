#include "hosts/start/device_methods.hpp"

#include "base/clock.hpp"
#include "control/host_methods.hpp"
#include "hosts/start/desktop_helper.hpp"
#include "hosts/start/device_choices.hpp"
#include "hosts/window/display_claim.hpp"

namespace limn::hosts {
namespace {

/// The latest report of a desktop helper, which runs only for as long as a page keeps asking. It never waits.
class HelperReport {
public:
    explicit HelperReport(std::string kind) : kind_(std::move(kind)) {}

    /// Null until the helper has reported. It stays active for a moment, so that two pages do not fight over it.
    const nlohmann::json& poll(bool wants_active) {
        using namespace std::chrono_literals;
        const Instant now = steady_now();
        if (wants_active) active_until_ = now + 1500ms;
        // A helper that was not asked for so long has ended, and what it last said is old.
        if (now - std::exchange(asked_at_, now) > helper_idle_timeout) {
            helper_.reset();
            report_ = nullptr;
        }
        read_reports();
        // A sound server that hangs would hang its helper too.
        if (now - heard_at_ > 20s) helper_.reset();
        if (!helper_ && now - started_at_ > 1s) {
            started_at_ = heard_at_ = now;
            if (auto started = start_desktop_helper(kind_)) helper_ = *std::move(started);
        }
        if (helper_) std::ignore = helper_->send(now < active_until_ ? "active\n" : "passive\n");
        return report_;
    }

private:
    void read_reports() {
        while (helper_) {
            const std::optional<std::string> line = helper_->read_line(std::chrono::milliseconds(0));
            if (!line) helper_.reset();
            if (!line || line->empty()) return;
            heard_at_ = steady_now();
            if (auto report = nlohmann::json::parse(*line, nullptr, false); report.is_object())
                report_ = std::move(report);
        }
    }

    std::string kind_;
    std::optional<Process> helper_;
    nlohmann::json report_;
    Instant asked_at_{};
    Instant active_until_{};
    Instant started_at_{};
    Instant heard_at_{};
};

struct DeviceReports {
    HelperReport desktop{"displays"};
    HelperReport sound{"sound"};
};

/// The helper's report may be older than the choice, so this is not left to it.
nlohmann::json with_chosen_marked(nlohmann::json listed, const std::optional<DisplayName>& choice) {
    std::vector<Display> displays;
    for (const nlohmann::json& each : listed) {
        displays.push_back({.id = static_cast<std::uint32_t>(displays.size()),
                            .name = each.at("display").value("name", ""),
                            .connector = each.at("display").value("connector", "")});
    }
    const auto chosen = choice ? DisplayClaim(*choice).find(displays) : std::nullopt;
    for (const Display& display : displays) listed[display.id]["is_chosen"] = chosen && chosen->id == display.id;
    return listed;
}

Result<> get_devices(DeviceReports& reports, const FlaggedDevices& flagged, const control::HostCall& call) {
    const bool shows_names = call.params["names"].boolean(false);
    const bool has_meter = call.params["meter"].boolean(false);
    LIMN_TRY(call.check());
    const Result<DeviceChoices> choices = DeviceChoices::read();
    const DeviceChoices chosen = choices ? *choices : DeviceChoices::read_or_last_good();
    const nlohmann::json& desktop = reports.desktop.poll(shows_names);
    const auto part = [&](const char* key) { return desktop.contains(key) ? desktop.at(key) : nlohmann::json(); };
    const nlohmann::json& sound = reports.sound.poll(has_meter);
    const RoutingFlags& routing = flagged.routing;
    return call.answer(
        {{"chosen", chosen.to_json()},
         {"problem", choices ? nlohmann::json() : nlohmann::json(choices.error().message)},
         {"flagged",
          {{"display", flagged.display},
           {"sound", flagged.sound},
           {"midi", flagged.midi},
           {"sound_output", routing.live.has_value()},
           {"design_output", routing.design.has_value()},
           {"sound_offset_ms", routing.offset_ms.has_value()}}},
         {"displays", with_chosen_marked(part("displays"), chosen.display)},
         {"midi", part("midi")},
         {"sound", sound.is_null() ? sound : sound.at("sound")},
         {"outputs", sound.is_null() ? sound : outputs_payload(sound.at("speakers"), routing.over(chosen.routing))}});
}

Result<> set_devices(const std::function<void()>& on_display_chosen, const control::HostCall& call) {
    DeviceChoices choices = DeviceChoices::read_or_last_good();
    choices.change(call.params);
    LIMN_TRY(call.check());
    LIMN_TRY(choices.write());
    if (!call.params["display"].is_missing()) on_display_chosen();
    return call.answer(choices.to_json());
}

}  // namespace

void add_device_methods(control::HostMethods& methods, const FlaggedDevices& flagged,
                        std::function<void()> on_display_chosen) {
    methods.add("devices.get", [reports = std::make_shared<DeviceReports>(), flagged](const control::HostCall& call) {
        return get_devices(*reports, flagged, call);
    });
    methods.add("devices.set", std::bind_front(set_devices, std::move(on_display_chosen)));
}

}  // namespace limn::hosts
