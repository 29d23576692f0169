#pragma once

#include <nlohmann/json_fwd.hpp>

#include "engine/desk/show_state.hpp"
#include "input/audio_feed.hpp"

/// The engine's state in the protocol's shapes, for telemetry and replies alike.
namespace limn::engine {

[[nodiscard]] nlohmann::json masters_payload(const ShowState& desk);
[[nodiscard]] nlohmann::json deck_payload(const ShowState& desk);
[[nodiscard]] nlohmann::json transport_payload(const ShowState& desk);
[[nodiscard]] nlohmann::json alignment_payload(const ShowState& desk, Size output);
[[nodiscard]] nlohmann::json audio_payload(const Audio& audio);
/// `values` are those of a frame of `leg`.
[[nodiscard]] nlohmann::json drivers_payload(const Leg& leg, const scene::FrameValues& values);
/// The counts of frame_stats.
[[nodiscard]] nlohmann::json counts_payload(const Leg& leg);

}  // namespace limn::engine
