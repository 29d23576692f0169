#include "input/system_midi.hpp"

#include <fmt/ranges.h>
#include <portmidi.h>

#include <array>
#include <fstream>
#include <span>

#include "base/text.hpp"
#include "input/control_messages.hpp"
#include "platform/files.hpp"
#include "platform/log.hpp"

#ifdef __APPLE__
#include <CoreMIDI/CoreMIDI.h>
#endif

namespace limn::input {
namespace {

// PortMidi lists the ports only as it starts, so the system is asked whether they have changed.
#ifdef __APPLE__
Result<> check_system() {
    return {};
}

std::string list_ports() {
    // CoreMIDI learns of new devices in the run loop of the thread that first called it.
    CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0, false);
    std::string ports;
    for (ItemCount index = 0; index < MIDIGetNumberOfSources(); ++index)
        ports += fmt::format("{} ", MIDIGetSource(index));
    return ports;
}
#else
/// Without its sequencer, ALSA would write to the terminal.
Result<> check_system() {
    if (path_exists("/dev/snd/seq")) return {};
    return fail(Code::not_found, "this system has no MIDI: there is no /dev/snd/seq");
}

std::string list_ports() {
    std::string ports = check_system() ? "sequencer" : "";
    std::ifstream clients("/proc/asound/seq/clients");
    bool is_ours = false;
    for (std::string line; std::getline(clients, line);) {
        // The clients that PortMidi makes are named only by their number.
        if (line.starts_with("Client ")) is_ours = line.contains("\"Client-");
        if (!is_ours && line.starts_with("  Port ")) ports += line;
    }
    return ports;
}
#endif

class SystemMidi final : public MidiPorts {
public:
    explicit SystemMidi(IgnoredMidiInputs ignored) : ignored_(std::move(ignored)) {}
    ~SystemMidi() override { close(); }

    std::string census() override { return fmt::format("{} but {}", list_ports(), ignored_()); }

    Result<std::vector<std::string>> open_all() override {
        close();
        LIMN_TRY(check_system());
        is_started_ = true;
        if (const PmError error = Pm_Initialize(); error != pmNoError)
            return fail(Code::system, "{}", Pm_GetErrorText(error));
        const std::set<std::string> ignored = ignored_();
        std::vector<std::string> names;
        for (PmDeviceID id = 0; id < Pm_CountDevices(); ++id) {
            const PmDeviceInfo& device = *Pm_GetDeviceInfo(id);
            if (device.input == 0 || ignored.contains(device.name)) continue;
            PortMidiStream* stream = nullptr;
            if (const PmError error = Pm_OpenInput(&stream, id, nullptr, queued_events, nullptr, nullptr);
                error != pmNoError) {
                log::warning(fmt::format("MIDI: cannot open {}: {}", quote(device.name), Pm_GetErrorText(error)));
                continue;
            }
            Pm_SetFilter(stream, PM_FILT_REALTIME | PM_FILT_SYSTEMCOMMON | PM_FILT_AFTERTOUCH);
            streams_.push_back(stream);
            names.emplace_back(device.name);
        }
        return names;
    }

    std::vector<ControlEvent> read() override {
        std::vector<ControlEvent> cues;
        std::array<PmEvent, queued_events> events;
        for (PortMidiStream* stream : streams_) {
            const int count = std::max(Pm_Read(stream, events.data(), events.size()), 0);
            for (const auto [message, time] : std::span(events).first(count)) {
                if (auto cue =
                        event_from_midi(Pm_MessageStatus(message), Pm_MessageData1(message), Pm_MessageData2(message)))
                    cues.push_back(*std::move(cue));
            }
        }
        return cues;
    }

private:
    static constexpr int queued_events = 1024;

    void close() {
        for (PortMidiStream* stream : std::exchange(streams_, {})) Pm_Close(stream);
        if (std::exchange(is_started_, false)) Pm_Terminate();
    }

    IgnoredMidiInputs ignored_;
    bool is_started_ = false;
    std::vector<PortMidiStream*> streams_;
};

}  // namespace

std::shared_ptr<MidiPorts> system_midi(IgnoredMidiInputs ignored) {
    return std::make_shared<SystemMidi>(std::move(ignored));
}

Result<std::vector<std::string>> system_midi_names() {
    LIMN_TRY(check_system());
    if (const PmError error = Pm_Initialize(); error != pmNoError)
        return fail(Code::system, "{}", Pm_GetErrorText(error));
    std::vector<std::string> names;
    for (PmDeviceID id = 0; id < Pm_CountDevices(); ++id) {
        if (const PmDeviceInfo& device = *Pm_GetDeviceInfo(id); device.input != 0) names.emplace_back(device.name);
    }
    Pm_Terminate();
    return names;
}

}  // namespace limn::input
