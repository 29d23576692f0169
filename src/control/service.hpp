#pragma once

#include "control/effect_pictures.hpp"
#include "control/prep_client.hpp"
#include "control/preview_streams.hpp"
#include "control/telemetry_publisher.hpp"

namespace limn::control {

/// What the protocol keeps for one engine, over all its connections. For the control thread.
class Service {
public:
    explicit Service(engine::Engine& running) : engine(running) {}

    engine::Engine& engine;
    Telemetry telemetry;
    PreviewStreams previews{engine.frame_capture()};
    TelemetryPublisher publisher{engine, telemetry, previews};
    /// Each has a limn-prep of its own, so that neither a download nor the list waits for the pack's tools, or they for
    /// it.
    PrepClient prep{prep_idle_timeout(), progress_of(TelemetryPublisher::Work::pack)};
    PrepClient model_fetcher{{}, progress_of(TelemetryPublisher::Work::download)};
    PrepClient model_lister;
    /// Jobs on the edit queue share it, and may outlive the service.
    std::shared_ptr<EffectPictures> effect_pictures = std::make_shared<EffectPictures>();
    /// The connection whose scan pattern is showing. The pattern ends when it closes.
    std::uint64_t scan_owner = 0;

private:
    PrepClient::OnProgress progress_of(TelemetryPublisher::Work work) {
        return [this, work](const nlohmann::json& payload) {
            engine.post([this, work, payload] { publisher.on_progress(work, payload); });
        };
    }
};

}  // namespace limn::control
