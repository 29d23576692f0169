#include "hosts/start/desktop_helper.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <nlohmann/json.hpp>

#include "control/output_payloads.hpp"
#include "hosts/listen/sound_devices.hpp"
#include "hosts/start/device_choices.hpp"
#include "hosts/start/name_labels.hpp"
#include "hosts/start/sound_routing.hpp"
#include "hosts/window/display_claim.hpp"
#include "input/analyser.hpp"
#include "input/system_midi.hpp"
#include "platform/program_path.hpp"
#include "platform/this_process.hpp"
#include "platform/user_folders.hpp"

namespace limn::hosts {
namespace {

/// Making a list anew is too slow to do at each report.
constexpr std::chrono::seconds relist_period{1};

void answer_polls(const std::function<nlohmann::json(bool is_active)>& report) {
    while (parent_has_spoken(helper_idle_timeout)) {
        std::string line;
        // Of the lines that came while this was busy, the last one counts.
        while (parent_has_spoken(std::chrono::milliseconds(0))) {
            line = read_line_from_parent();
            if (line.empty()) return;
        }
        send_to_parent(json::line(report(line == "active")));
    }
}

nlohmann::json names_report(const Result<std::vector<std::string>>& names) {
    return {{"inputs", names.value_or(std::vector<std::string>())},
            {"problem", names ? nlohmann::json() : nlohmann::json(names.error().message)}};
}

nlohmann::json displays_report(const std::vector<Display>& displays) {
    auto report = nlohmann::json::array();
    for (const Display& display : displays) {
        report.push_back({{"display", control::display_name_json(DisplayClaim::name_of(display, displays))},
                          {"size", {display.pixels.width, display.pixels.height}},
                          {"is_primary", display.is_primary},
                          {"is_whole_desktop", is_whole_desktop(display, displays)}});
    }
    return report;
}

void report_displays() {
    Desktop desktop;
    NameLabels labels(desktop);
    nlohmann::json midi;
    Instant next_listing{};
    answer_polls([&](bool shows_names) {
        SDL_PumpEvents();
        SDL_FlushEvents(SDL_EVENT_FIRST, SDL_EVENT_LAST);
        const std::vector<Display> displays = desktop.displays();
        labels.show_on(shows_names ? displays : std::vector<Display>());
        if (steady_now() >= next_listing) {
            next_listing = steady_now() + relist_period;
            midi = names_report(input::system_midi_names());
        }
        return nlohmann::json{{"displays", displays_report(displays)}, {"midi", midi}};
    });
}

class SoundMeter {
public:
    nlohmann::json report(bool is_measuring) {
        const std::optional<std::string> wanted =
            is_measuring ? DeviceChoices::read_or_last_good().sound : std::nullopt;
        if (std::exchange(measured_, wanted) != wanted || (device_ && !device_->check())) {
            device_.reset();
            next_listing_ = {};
        }
        if (!device_ && steady_now() >= next_listing_) {
            next_listing_ = steady_now() + relist_period;
            inputs_ = names_report(SoundDevice::input_names());
            if (wanted) open(*wanted);
        }
        nlohmann::json report = device_ ? names_report(SoundDevice::input_names_while_open()) : inputs_;
        report["peak"] = device_ ? nlohmann::json(take_peak()) : nlohmann::json();
        return report;
    }

private:
    void open(const std::string& name) {
        auto opened = SoundDevice::open_input(name, input::Analyser::sample_rate);
        if (opened) {
            device_ = *std::move(opened);
        } else {
            inputs_["problem"] = opened.error().message;
        }
    }

    /// Of all that has come in since the last call.
    float take_peak() {
        float peak = 0;
        for (auto samples = device_->record(); samples && !samples->empty(); samples = device_->record()) {
            for (const float sample : *samples) peak = std::max(peak, std::abs(sample));
        }
        return std::min(peak, 1.0F);
    }

    std::optional<std::string> measured_;
    std::unique_ptr<SoundDevice> device_;
    nlohmann::json inputs_;
    Instant next_listing_{};
};

void report_sound() {
    SoundMeter meter;
    nlohmann::json speakers;
    Instant next_listing{};
    answer_polls([&](bool is_measuring) {
        if (steady_now() >= next_listing) {
            speakers = speakers_report();
            next_listing = steady_now() + relist_period;
        }
        return nlohmann::json{{"sound", meter.report(is_measuring)}, {"speakers", speakers}};
    });
}

void choose_folder() {
    const Desktop desktop(Desktop::Use::windows);
    if (!desktop.is_running()) {
        send_to_parent(json::line({{"problem", "there is no window system; run limn start FOLDER"}}));
        return;
    }
    // This may run on any thread. The parent ends the process once it has the line.
    const auto answer = [](void*, const char* const* folders, int) {
        auto chosen = nlohmann::json::object();
        if (folders == nullptr) chosen["problem"] = SDL_GetError();
        if (folders != nullptr && folders[0] != nullptr && *folders[0] != '\0') chosen["folder"] = folders[0];
        send_to_parent(json::line(chosen));
    };
    const Path first = user_shows_folder() / "";
    SDL_ShowOpenFolderDialog(answer, nullptr, nullptr, path_exists(first) ? first.c_str() : nullptr, false);
    while (!parent_has_spoken(std::chrono::milliseconds(20))) SDL_PumpEvents();
}

}  // namespace

Result<Process> start_desktop_helper(const std::string& kind) {
    return Process::spawn(program_path(), {std::string(desktop_helper_flag), kind}, Process::Output::discarded);
}

int run_desktop_helper(std::string_view kind) {
    // An open start page is no reason to keep the displays awake.
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (kind == "displays") {
        report_displays();
    } else if (kind == "sound") {
        report_sound();
    } else if (kind == "folder") {
        choose_folder();
    } else {
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

}  // namespace limn::hosts
