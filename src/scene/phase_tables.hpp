#pragma once

#include "scene/scene.hpp"

namespace limn::scene {

/// Fills in the PhaseTable of each `clock.integrate`, so that a seek finds its phase without playing up to it. The
/// tables cover the whole of a timed piece, and the first ten minutes of any other scene.
void tabulate_phases(const Scene& scene);

}  // namespace limn::scene
