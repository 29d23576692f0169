#include <cstdlib>

#include "engine/program_path.hpp"
#include "hosts/cli/commands.hpp"
#include "input/system_midi.hpp"

namespace limn::hosts {

std::shared_ptr<input::MidiPorts> midi_ports() {
    // An installation has its own ALSA library, which cannot load the plug-ins that the system's settings name.
    const Path settings = engine::shared_folder() / "alsa.conf";
    if (path_exists(settings)) ::setenv("ALSA_CONFIG_PATH", settings.c_str(), 0);
    return input::system_midi();
}

}  // namespace limn::hosts
