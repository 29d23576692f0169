#pragma once

#include "control/frame_stats.hpp"
#include "control/preview_streams.hpp"
#include "control/telemetry.hpp"
#include "engine/engine.hpp"

namespace limn::control {

/// Each count rises when what it is named for has changed, so that a client knows to read that again.
struct Revisions {
    bool operator==(const Revisions&) const = default;

    std::uint64_t looks = 0;
    std::uint64_t playlist = 0;
    std::uint64_t cues = 0;
    std::uint64_t knobs = 0;
    std::uint64_t keep_out = 0;
};

/// Turns what happens in the engine into telemetry. For the control thread.
class TelemetryPublisher final : public engine::Observer {
public:
    /// The kinds of long work, which may run side by side. The channel shows the first that is under way.
    enum class Work : std::uint8_t { pack, download };

    TelemetryPublisher(engine::Engine& engine, Telemetry& telemetry, PreviewStreams& previews);

    void on_change(show::Change change) override;
    void on_alignment() override;
    void on_output_state() override;
    void on_load(const engine::LoadReport& report) override;
    void on_edit(const engine::ChangeLog::Entry& entry) override;
    void on_keep_out() override { ++revisions.keep_out; }
    void on_projectors() override;
    void on_fixtures() override;
    void on_playlist_saved() override { ++revisions.playlist; }
    void on_control(const ControlEvent& event) override;
    void on_log(const engine::LogLine& line) override;
    void on_tick(const playout::PlayReport& report) override;
    /// The payload is null when the work has ended.
    void on_progress(Work work, nlohmann::json payload) { progress_[std::to_underlying(work)] = std::move(payload); }

    Revisions revisions;

private:
    /// True once in each period, while anyone wants the topic.
    bool is_due(Topic topic, std::chrono::nanoseconds period);
    void emit_frames();
    void emit_audio();
    void emit_preview();
    void emit_revisions();
    void emit_learning();
    void emit_progress();

    engine::Engine& engine_;
    Telemetry& telemetry_;
    PreviewStreams& previews_;
    FrameStats stats_;
    Instant started_;
    playout::Leg watched_;
    scene::FrameValues watched_values_;
    std::map<Topic, Instant> next_due_;
    std::string_view freshness_;
    std::string midi_detail_;
    std::string listener_fault_;
    nlohmann::json sound_health_;
    std::optional<Revisions> sent_revisions_;
    /// The last control that was used, until clients have been told of it.
    std::optional<ControlEvent> unsent_control_;
    std::optional<show::ControlLearner::Status> sent_learning_;
    std::array<nlohmann::json, 2> progress_;
    nlohmann::json sent_progress_;
    bool is_preview_pending_ = false;
    bool was_live_paused_ = false;
};

}  // namespace limn::control
