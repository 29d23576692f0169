#include "engine/watch/telemetry_publisher.hpp"

#include "engine/watch/payloads.hpp"

namespace limn::engine {

using namespace std::chrono_literals;
using Json = nlohmann::json;

bool TelemetryPublisher::is_due(Topic channel, std::chrono::nanoseconds period) {
    const Instant now = parts_.desk.now();
    Instant& due = next_due_[channel];
    if (now < due || !parts_.telemetry.wants(channel)) return false;
    due = (now - due < period ? due : now) + period;
    return true;
}

void TelemetryPublisher::tick(const PlayReport& report) {
    const ShowState& desk = parts_.desk;
    Telemetry& telemetry = parts_.telemetry;
    stats_.add(report);
    if (!report.frames.empty()) {
        watched_ = report.watched;
        watched_values_ = report.watched_values;
    }
    if (std::exchange(output_, report.output) != report.output)
        telemetry.emit(Topic::alignment, alignment_payload(desk, output_));

    if (is_due(Topic::fps, 500ms)) telemetry.emit(Topic::fps, stats_.fps(desk.now()));
    if (is_due(Topic::frame_stats, 500ms)) {
        Json payload = stats_.details(desk.now());
        payload.update(counts_payload(desk.deck().leg(desk.preview_source())));
        payload["pipelines_alive"] = parts_.pipelines_alive();
        telemetry.emit(Topic::frame_stats, payload);
    }
    if (is_due(Topic::drivers, 100ms)) telemetry.emit(Topic::drivers, drivers_payload(watched_, watched_values_));
    if (is_due(Topic::transport, 33333us)) telemetry.emit(Topic::transport, transport_payload(desk));
    emit_preview();
    emit_audio();
    emit_deck();
    emit_editions();
}

void TelemetryPublisher::emit_preview() {
    if (is_preview_awaited_ || !is_due(Topic::preview, 66ms)) return;
    is_preview_awaited_ = true;
    const auto deliver = [this](const Result<EncodedPicture>& photo) {
        is_preview_awaited_ = false;
        if (photo) parts_.telemetry.emit(Topic::preview, photo->to_json());
    };
    parts_.frame_capture.capture({.view = View::design,
                                  .width = 320,
                                  .encoding = EncodedPicture::Encoding::jpeg,
                                  .has_masters = false,
                                  .deliver = deliver});
}

void TelemetryPublisher::emit_editions() {
    const Revisions& now = parts_.revisions;
    if (revisions_ == now || !is_due(Topic::library, 100ms)) return;
    revisions_ = now;
    parts_.telemetry.emit(Topic::library,
                          {{"looks", now.looks}, {"playlist", now.playlist}, {"cues", now.cues}, {"knobs", now.knobs}});
}

void TelemetryPublisher::emit_audio() {
    const Instant now = parts_.desk.now();
    const input::AudioFeed& feed = parts_.inputs.audio();
    if (is_due(Topic::audio, 33333us)) {
        const Transport transport = parts_.desk.deck().leg(Side::live).clock.at(now);
        const auto idle_beats = parts_.idle_beat ? std::optional(transport.beats()) : std::nullopt;
        parts_.telemetry.emit(Topic::audio, audio_payload(feed.at(now, idle_beats, transport.bpm)));
    }

    const auto& last = feed.last_message();
    std::string_view freshness = "down";
    if (last) freshness = now - *last <= input::AudioFeed::stale_after ? "fresh" : "stale";
    const Inputs::MidiStatus& midi = parts_.inputs.midi();
    const bool has_changed = freshness_ != freshness || midi_detail_ != midi.detail;
    freshness_ = freshness;
    midi_detail_ = midi.detail;
    if (!is_due(Topic::audio_freshness, 1s) && !has_changed) return;
    const std::int64_t last_ms = last ? std::max<std::int64_t>((*last - started_) / 1ms, 1) : 0;
    parts_.telemetry.emit(Topic::audio_freshness, {{"state", freshness}, {"last_packet_ms", last_ms}});

    const Json fine{{"status", "ok"}, {"detail", nullptr}};
    Json osc{{"status", last ? "warn" : "down"},
             {"detail", last ? "no audio for over 2 s" : parts_.inputs.osc_state()}};
    parts_.telemetry.emit(Topic::connectivity,
                          {{"osc", freshness == "fresh" ? fine : osc},
                           {"file_watcher", fine},
                           {"ws", fine},
                           {"midi", {{"status", midi.has_ports ? "ok" : "down"}, {"detail", midi.detail}}}});
}

void TelemetryPublisher::emit_deck() {
    const Switcher::Phase phase = parts_.desk.deck().phase(parts_.desk.now());
    const bool has_begun = std::exchange(phase_, phase) == Switcher::Phase::pending;
    if (phase == Switcher::Phase::ramping && (is_due(Topic::deck, 100ms) || has_begun)) {
        parts_.telemetry.emit(Topic::deck, deck_payload(parts_.desk));
    }
}

}  // namespace limn::engine
