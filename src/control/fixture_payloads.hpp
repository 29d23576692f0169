#pragma once

#include <nlohmann/json.hpp>

#include "engine/fixture_keeper.hpp"

namespace limn::control {

/// The protocol's Fixtures.
[[nodiscard]] nlohmann::json fixtures_payload(const engine::FixtureKeeper& keeper);
[[nodiscard]] nlohmann::json fixture_colors_payload(const dmx::Rig& rig);

}  // namespace limn::control
