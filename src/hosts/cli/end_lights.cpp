#include "hosts/cli/end_lights.hpp"

#include <thread>

#include "dmx/rig.hpp"
#include "dmx/sender.hpp"
#include "platform/folder_lock.hpp"
#include "project/fixture_file.hpp"
#include "project/saved_file.hpp"

namespace limn::hosts {

void end_lights(const project::ShowFolder& show) {
    // The engine's last sequence number is not known, and a receiver drops up to 20 packets that seem to be late.
    constexpr double rate_hz = 44;
    constexpr std::chrono::milliseconds time_dark{600};
    Report ignored;
    const auto file =
        project::read_saved(show, show.fixtures(), project::RepairPolicy::none, ignored, project::read_fixture_file);
    if (!file || file->send.empty() || file->fixtures.empty()) return;
    // If another limn has taken the show over, the lights are its own.
    if (const auto lock = FolderLock::try_take(show.root()); lock && !*lock) return;

    dmx::Rig rig;
    rig.set_fixtures(file->fixtures);
    dmx::Universes dark = rig.levels();
    for (auto& [universe, levels] : dark) levels = {};
    dmx::Sender sender(show.root().string());
    sender.put(file->send, rate_hz, std::move(dark));
    std::this_thread::sleep_for(time_dark);
}

}  // namespace limn::hosts
