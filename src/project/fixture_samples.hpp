#pragma once

#include "dmx/fixture.hpp"
#include "render/sample_points.hpp"
#include "scene/scene.hpp"

namespace limn::project {

/// Places fixtures on the canvas of a scene that has a pack: one light for each of their pixels. A fixture whose region
/// the pack lacks is reported as an error, and is black.
[[nodiscard]] render::SamplePoints sample_points_of(std::span<const dmx::Fixture> fixtures, const scene::Scene& scene,
                                                    Report& report);

}  // namespace limn::project
