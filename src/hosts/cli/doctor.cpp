#include <fmt/ranges.h>

#include <array>
#include <utility>

#include "base/text.hpp"
#include "control/server.hpp"
#include "gpu/device.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/cli/doctor_outputs.hpp"
#include "hosts/cli/doctor_projectors.hpp"
#include "hosts/listen/sound_devices.hpp"
#include "hosts/speakers/system_output.hpp"
#include "hosts/start/device_choices.hpp"
#include "hosts/window/display_claim.hpp"
#include "input/osc.hpp"
#include "platform/network.hpp"
#include "prep/models/model_store.hpp"

namespace limn::hosts {
namespace {

using Grade = Finding::Grade;

Finding found_by_name(const std::vector<std::string>& names) {
    std::vector<std::string> shown;
    shown.reserve(names.size());
    for (const std::string& name : names) shown.push_back(printable(name, 200));
    return {.fact = fmt::format("{}", fmt::join(shown, "; "))};
}

Finding examine_gpu(Desktop& desktop) {
    constexpr const char* remedy =
        "Install the GPU's Vulkan driver (mesa-vulkan-drivers, or NVIDIA's), join the render group, and unset "
        "VK_DRIVER_FILES.";
    const auto device = gpu::Device::open({.window = desktop.sample_window()});
    if (!device && device.error().code == Code::not_found)
        return {Grade::error, device.error().message, "Give --gpu a part of one of these names."};
    if (!device) return {Grade::error, device.error().message, remedy};
    const gpu::Adapter& adapter = (*device)->adapter();
    const std::string name = fmt::format("{}, {}", adapter.name, trimmed(adapter.driver));
    if (adapter.is_software) return {Grade::warning, name + ": it draws on the CPU, too slowly for a show", remedy};
    return {.fact = name};
}

Finding examine_displays(const OutputOptions& options, Desktop& desktop) {
    const std::vector<Display> displays = desktop.displays();
    if (displays.empty() && desktop.is_running())
        return {Grade::warning, "every display is off, so shows wait for one", "Switch the projector on."};
    const std::string remedy = displays.empty()
                                   ? "Run limn in a desktop session, or set DISPLAY or WAYLAND_DISPLAY to reach one."
                                   : "Plug the projector in and switch it on, or give --display one of these.";
    if (!displays.empty() || !options.display.empty()) {
        if (const auto chosen = display_for(options, desktop); !chosen)
            return {Grade::error, chosen.error().message, remedy};
    }
    if (displays.empty()) return {Grade::warning, "there is no display, so shows play offscreen", remedy};
    std::vector<std::string> names;
    names.reserve(displays.size());
    for (const Display& display : displays)
        names.push_back(fmt::format("{} {}x{}", display.name, display.pixels.width, display.pixels.height));
    return found_by_name(names);
}

Finding examine_choices(bool examines_display, Desktop& desktop) {
    const Result<DeviceChoices> choices = DeviceChoices::read();
    if (!choices)
        return {Grade::warning, choices.error().message, "Mend it, or choose again under Devices in the app."};
    const std::optional<DisplayName>& display = choices->display;
    if (display && examines_display && !DisplayClaim(*display).find(desktop.displays())) {
        return {Grade::warning, quote(display->name) + " is off or unplugged, so shows wait for it",
                "Switch it on, or choose another display under Devices in the app."};
    }
    return {.fact = DeviceChoices::file().string()};
}

Finding examine_sound() {
    const auto names = SoundDevice::input_names();
    if (!names) {
        return {Grade::warning, names.error().message,
                "To follow music with --listen, start PipeWire or PulseAudio as this user."};
    }
    if (!names->empty()) return found_by_name(*names);
    return {Grade::warning, "there is no sound input", "To follow music with --listen, plug one in."};
}

Finding examine_speakers(const RoutingFlags& flags) {
    const sound::Routing routing = flags.over(DeviceChoices::read_or_last_good().routing);
    if (!routing.live) return {.fact = "no sound output is chosen, so pieces play in silence"};
    const auto devices = list_speakers();
    if (!devices) {
        return {Grade::warning, devices.error().message,
                "To hear a piece's sound, start PipeWire or PulseAudio as this user."};
    }
    const auto chosen = sound::choose_device(*devices, {*routing.live});
    if (!chosen) {
        return {Grade::warning, chosen.error().message,
                "To hear a piece's sound, plug it in, or choose another under Devices in the app."};
    }
    Finding finding{.fact = "live's sound plays on " + printable(chosen->name, 200)};
    if (routing.offset_ms != 0) finding.fact += fmt::format(", with an offset of {} ms", routing.offset_ms);
    return finding;
}

Finding examine_midi() {
    const auto names = midi_ports()->open_all();
    if (!names) {
        return {Grade::warning, names.error().message,
                "To use a controller, run `sudo modprobe snd-seq` and join the audio group."};
    }
    return names->empty() ? Finding{.fact = "no controller is plugged in"} : found_by_name(*names);
}

Finding examine_models() {
    std::vector<std::string> faults;
    for (const prep::Model& model : prep::all_models) {
        const prep::ModelState state = prep::check_model(model);
        if (state != prep::ModelState::installed)
            faults.push_back(
                fmt::format("{} is {}", model.name, state == prep::ModelState::missing ? "missing" : "damaged"));
    }
    if (faults.empty()) return {.fact = "installed in " + prep::models_folder().string()};
    return {Grade::warning, fmt::to_string(fmt::join(faults, "; ")),
            "A show needs none. To find things in a photo when you cut regions, run `limn models fetch`."};
}

Finding examine_osc_port(const Address& address) {
    const Result<> checked = check_udp_port(address);
    if (checked) return {.fact = address.text() + " is free"};
    return {Grade::warning, checked.error().message,
            "No sound or cues would arrive. Stop what has the port, perhaps another limn, or give another --osc-addr."};
}

/// A show needs this port only if it is asked for.
Finding examine_control_port(const Address& address, bool is_needed) {
    const auto server = control::Server::listen(address, "");
    if (server) return {.fact = address.text() + " is free"};
    return {is_needed ? Grade::error : Grade::warning, server.error().message,
            "Stop what has the port, perhaps another limn, or give another --ws-addr."};
}

}  // namespace

Result<> examine_machine(const ShowFlags& flags, const RunFlags& run) {
    const auto show = flags.scene.empty() ? std::nullopt : std::optional(LIMN_TRY(flags.locate()));
    const Address osc = run.show.osc.value_or(LIMN_TRY(Address::parse(input::usual_osc_address)));
    const Address control = run.show.control.value_or(LIMN_TRY(Address::parse(RemoteFlags().address)));
    bool can_play = true;
    const auto print_finding = [&](std::string_view subject, const Finding& finding) {
        constexpr std::array grades{"ok", "warning", "error"};
        fmt::println("{:9}{:10}{}", grades[std::to_underlying(finding.grade)], subject, finding.fact);
        if (!finding.remedy.empty()) fmt::println("{:19}{}", "", finding.remedy);
        // A broken driver may take the process down in the next step.
        std::fflush(stdout);
        can_play = can_play && finding.grade != Grade::error;
    };
    // MIDI sets a variable, which is safe only before a driver has started threads.
    print_finding("MIDI", examine_midi());
    print_finding("Sound", examine_sound());
    print_finding("Speakers", examine_speakers(run.routing));
    print_finding("OSC", examine_osc_port(osc));
    print_finding("Control", examine_control_port(control, run.show.control.has_value()));
    print_finding("Models", examine_models());
    if (show) {
        for (const Finding& finding : examine_projectors(*show)) print_finding("Projector", finding);
    }
    Desktop desktop;
    const bool has_outputs = show && path_exists(show->outputs()) && desktop.is_running() && !run.projector.offscreen;
    // A show with outputs.json waits for a display that --display names, and the lines below tell of that.
    print_finding("Displays", examine_displays(has_outputs ? OutputOptions{} : run.projector, desktop));
    if (has_outputs) {
        const DeviceChoices chosen =
            run.flagged_devices().display ? DeviceChoices{} : DeviceChoices::read_or_last_good();
        OutputOptions options = run.projector;
        options.is_default_windowed = chosen.is_windowed;
        for (const Finding& finding :
             examine_outputs(*show, options, chosen.display.value_or(DisplayName{}), desktop.displays()))
            print_finding("Output", finding);
    }
    if (path_exists(DeviceChoices::file()))
        print_finding("Chosen", examine_choices(!has_outputs && !run.flagged_devices().display, desktop));
    print_finding("GPU", examine_gpu(desktop));
    fmt::println("A show {} play.", can_play ? "can" : "cannot");
    if (!can_play) return std::unexpected(Error{});
    return {};
}

}  // namespace limn::hosts
