#pragma once

#include <optional>

#include "base/address.hpp"
#include "engine/store/show_folder.hpp"
#include "hosts/show/projector.hpp"
#include "hosts/supervisor/handover.hpp"
#include "warp/alignment.hpp"

namespace limn::hosts {

struct ShowOptions {
    /// With one, the protocol is served there and the show has two legs.
    std::optional<Address> control;
    std::optional<Address> osc;
    bool idle_beat = false;
    warp::Pattern pattern = warp::Pattern::none;
    double frame_cap_hz = 240;
};

/// All that a supervised engine process does. An error is a refusal to start.
[[nodiscard]] Result<> host_show(const engine::ShowFolder& show, const ShowOptions& options, const Handover& handover,
                                 const OpenProjector& open_projector);

}  // namespace limn::hosts
