#include <fcntl.h>

#include <cstdlib>

#include "hosts/cli/commands.hpp"
#include "hosts/start/device_choices.hpp"
#include "input/system_midi.hpp"
#include "platform/program_path.hpp"
#include "platform/this_process.hpp"

namespace limn::hosts {

void use_own_alsa_settings() {
    // An installation has its own ALSA library, which cannot load the plug-ins that the system's settings name.
    static const FileDescriptor settings(::open((shared_folder() / "alsa.conf").c_str(), O_RDONLY | O_CLOEXEC));
    // The file is named by its descriptor, since ALSA splits a path at spaces. Children inherit the name.
    if (settings) ::setenv("ALSA_CONFIG_PATH", fmt::format("/proc/{}/fd/{}", process_id(), settings.get()).c_str(), 0);
}

std::shared_ptr<input::MidiPorts> midi_ports() {
    use_own_alsa_settings();
    return input::system_midi([] {
        std::set<std::string> ignored;
        const DeviceChoices choices = DeviceChoices::read_or_last_good();
        for (const auto& [name, is_used] : choices.midi) {
            if (!is_used) ignored.insert(name);
        }
        return ignored;
    });
}

}  // namespace limn::hosts
