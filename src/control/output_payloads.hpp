#pragma once

#include <nlohmann/json.hpp>

#include "engine/output_keeper.hpp"

namespace limn::control {

/// The shapes DisplayName, Alignment and Outputs of schemas/protocol.json.
[[nodiscard]] nlohmann::json display_name_json(const DisplayName& display);
[[nodiscard]] nlohmann::json alignment_payload(const engine::OutputKeeper& keeper, const warp::PlacedOutput& output);
[[nodiscard]] nlohmann::json outputs_payload(const engine::OutputKeeper& keeper);

}  // namespace limn::control
