#pragma once

#include <nlohmann/json.hpp>

#include "engine/sound_keeper.hpp"

namespace limn::control {

/// The keys of `connectivity` that tell of the sound outputs.
[[nodiscard]] nlohmann::json sound_health_payload(const engine::SoundKeeper& sound);
/// The result of `scene.samples`.
[[nodiscard]] nlohmann::json samples_payload(std::span<const float> samples);

}  // namespace limn::control
