#pragma once

#include <optional>

#include "engine/sound_keeper.hpp"
#include "formats/clip.hpp"
#include "formats/sound_reader.hpp"
#include "hosts/show/output_host.hpp"
#include "hosts/supervisor/engine_args.hpp"
#include "input/midi_watch.hpp"
#include "platform/address.hpp"
#include "project/show_folder.hpp"
#include "warp/alignment.hpp"

namespace limn::control {
class HostMethods;
class Server;
}  // namespace limn::control

namespace limn::hosts {

/// What the host's methods may use of a running show. It all outlives them.
struct HostedShow {
    const project::ShowFolder& folder;
    control::Server& server;
    /// Makes the show save and stop. For any thread.
    std::function<void()> close;
};

struct ShowOptions {
    /// With one, the protocol is served there and the show has two legs.
    std::optional<Address> control;
    /// If that port is taken, the system chooses one.
    bool takes_any_port = false;
    std::optional<Address> osc;
    std::optional<Path> playlist;
    /// A program that has none of these leaves them empty.
    OpenVideo open_video;
    OpenSound open_sound;
    std::shared_ptr<input::MidiPorts> midi;
    engine::SoundOptions sound;
    std::function<void(control::HostMethods&, const HostedShow&)> add_host_methods;
    bool idle_beat = false;
    warp::Pattern pattern = warp::Pattern::none;
    double frame_cap_hz = 240;
};

/// For a browser on this machine.
[[nodiscard]] std::string app_url(const Address& control);

/// All that a supervised engine process does. An error is a refusal to start.
[[nodiscard]] Result<> host_show(const project::ShowFolder& show, const ShowOptions& options,
                                 const EngineArgs& engine_args, const MakeOutputHost& make_output_host);

}  // namespace limn::hosts
