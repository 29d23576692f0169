#include <fcntl.h>

#include <cstdlib>

#include "hosts/cli/commands.hpp"
#include "input/system_midi.hpp"
#include "platform/program_path.hpp"

namespace limn::hosts {

std::shared_ptr<input::MidiPorts> midi_ports() {
    // An installation has its own ALSA library, which cannot load the plug-ins that the system's settings name.
    static const FileDescriptor settings(::open((shared_folder() / "alsa.conf").c_str(), O_RDONLY | O_CLOEXEC));
    // The file is named by its descriptor, since ALSA splits a path at spaces.
    if (settings) ::setenv("ALSA_CONFIG_PATH", fmt::format("/proc/self/fd/{}", settings.get()).c_str(), 0);
    return input::system_midi();
}

}  // namespace limn::hosts
