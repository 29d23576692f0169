#pragma once

#include <nlohmann/json.hpp>

#include "engine/engine.hpp"

/// The engine's state in the shapes of schemas/protocol.json, for telemetry and replies alike.
namespace limn::control {

/// `object` with the keys "epoch" and "rev". By default the rev is the latest.
[[nodiscard]] nlohmann::json stamped(const engine::ChangeLog& changes, nlohmann::json object,
                                     std::optional<std::int64_t> rev = {});
[[nodiscard]] nlohmann::json change_payload(const engine::ChangeLog& changes, const engine::ChangeLog::Entry& entry);
[[nodiscard]] nlohmann::json load_payload(engine::Engine& engine, const engine::LoadReport& report);
/// The errors and warnings, with the show's files named from its folder.
[[nodiscard]] nlohmann::json problems_payload(const std::vector<Problem>& problems, const project::ShowFolder& folder);
/// Null if there is nothing to tell.
[[nodiscard]] nlohmann::json probe_payload(const std::optional<engine::Probe>& probe);

[[nodiscard]] nlohmann::json masters_payload(const show::Show& show);
[[nodiscard]] nlohmann::json transport_payload(const show::Show& show);
[[nodiscard]] nlohmann::json playlist_payload(const show::Show& show);
[[nodiscard]] nlohmann::json plan_payload(const show::DayPlan& plan, const show::TimeZone& zone, double unix_s,
                                          bool is_running);
[[nodiscard]] nlohmann::json deck_payload(engine::Engine& engine);
[[nodiscard]] nlohmann::json control_payload(const ControlEvent& event);
[[nodiscard]] nlohmann::json learn_payload(const show::ControlLearner::Status& status);
[[nodiscard]] nlohmann::json log_payload(const engine::LogLine& line);
[[nodiscard]] nlohmann::json audio_payload(const Audio& audio);
[[nodiscard]] nlohmann::json picture_payload(const playout::EncodedPicture& picture);
/// `values` are those of a frame of `leg`.
[[nodiscard]] nlohmann::json drivers_payload(const playout::Leg& leg, const scene::FrameValues& values);
/// The counts in `frame_stats`.
[[nodiscard]] nlohmann::json counts_payload(const playout::Leg& leg);

}  // namespace limn::control
