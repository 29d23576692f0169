#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/cues.hpp"
#include "engine/watch/camera.hpp"

namespace limn::engine {

/// One picture of a leg's scene at several times. It is played apart from the leg, whose clock it leaves alone.
struct ContactSheet {
    static constexpr std::size_t most_times = 12;

    /// Slow. The leg has a plan.
    [[nodiscard]] std::vector<std::shared_ptr<const Rehearsal>> rehearse(const Leg& leg) const;
    /// For the control thread.
    void shoot(Camera& camera, const std::vector<std::shared_ptr<const Rehearsal>>& rehearsals,
               const std::function<void(Result<Photo>)>& deliver) const;

    /// The show's seconds.
    std::vector<double> times;
    /// There is silence but for one kick, and perhaps one press of a control with it.
    std::optional<double> kick_at;
    std::optional<Control> cue;
};

}  // namespace limn::engine
