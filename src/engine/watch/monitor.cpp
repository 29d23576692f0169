#include "engine/watch/monitor.hpp"

#include "engine/watch/payloads.hpp"

namespace limn::engine {

using namespace std::chrono_literals;
using Json = nlohmann::json;

bool Monitor::is_due(Channel channel, std::chrono::nanoseconds period) {
    const Instant now = parts_.desk.now();
    Instant& due = next_due_[channel];
    if (now < due || !parts_.telemetry.wants(channel)) return false;
    due = (now - due < period ? due : now) + period;
    return true;
}

void Monitor::tick(const PlayReport& report) {
    const Desk& desk = parts_.desk;
    Telemetry& telemetry = parts_.telemetry;
    stats_.add(report);
    if (!report.frames.empty()) {
        watched_ = report.watched;
        watched_values_ = report.watched_values;
    }
    if (std::exchange(output_, report.output) != report.output)
        telemetry.emit(Channel::alignment, alignment_payload(desk, output_));

    if (is_due(Channel::fps, 500ms)) telemetry.emit(Channel::fps, stats_.fps(desk.now()));
    if (is_due(Channel::frame_stats, 500ms)) {
        Json payload = stats_.details(desk.now());
        payload.update(counts_payload(desk.deck().leg(desk.preview_source())));
        payload["pipelines_alive"] = parts_.pipelines_alive();
        telemetry.emit(Channel::frame_stats, payload);
    }
    if (is_due(Channel::drivers, 100ms)) telemetry.emit(Channel::drivers, drivers_payload(watched_, watched_values_));
    if (is_due(Channel::transport, 33333us)) telemetry.emit(Channel::transport, transport_payload(desk));
    emit_preview();
    emit_audio();
    emit_deck();
    emit_editions();
}

void Monitor::emit_preview() {
    if (is_preview_awaited_ || !is_due(Channel::preview, 66ms)) return;
    is_preview_awaited_ = true;
    const auto deliver = [this](const Result<Photo>& photo) {
        is_preview_awaited_ = false;
        if (photo) parts_.telemetry.emit(Channel::preview, photo->to_json());
    };
    parts_.camera.shoot({.view = View::design,
                         .width = 320,
                         .encoding = Photo::Encoding::jpeg,
                         .has_masters = false,
                         .deliver = deliver});
}

void Monitor::emit_editions() {
    const Editions& now = parts_.editions;
    if (editions_ == now || !is_due(Channel::library, 100ms)) return;
    editions_ = now;
    parts_.telemetry.emit(Channel::library,
                          {{"looks", now.looks}, {"playlist", now.playlist}, {"cues", now.cues}, {"knobs", now.knobs}});
}

void Monitor::emit_audio() {
    const Instant now = parts_.desk.now();
    const input::AudioFeed& feed = parts_.inputs.audio();
    if (is_due(Channel::audio, 33333us)) {
        const scene::Transport transport = parts_.desk.deck().leg(Side::live).clock.at(now);
        const auto idle_beats = parts_.idle_beat ? std::optional(transport.beats()) : std::nullopt;
        parts_.telemetry.emit(Channel::audio, audio_payload(feed.at(now, idle_beats, transport.bpm)));
    }

    const auto& last = feed.last_message();
    std::string_view freshness = "down";
    if (last) freshness = now - *last <= input::AudioFeed::stale_after ? "fresh" : "stale";
    const Inputs::MidiStatus& midi = parts_.inputs.midi();
    const bool has_changed = freshness_ != freshness || midi_detail_ != midi.detail;
    freshness_ = freshness;
    midi_detail_ = midi.detail;
    if (!is_due(Channel::audio_freshness, 1s) && !has_changed) return;
    const std::int64_t last_ms = last ? std::max<std::int64_t>((*last - started_) / 1ms, 1) : 0;
    parts_.telemetry.emit(Channel::audio_freshness, {{"state", freshness}, {"last_packet_ms", last_ms}});

    const Json fine{{"status", "ok"}, {"detail", nullptr}};
    Json osc{{"status", last ? "warn" : "down"},
             {"detail", last ? "no audio for over 2 s" : parts_.inputs.osc_state()}};
    parts_.telemetry.emit(Channel::connectivity,
                          {{"osc", freshness == "fresh" ? fine : osc},
                           {"file_watcher", fine},
                           {"ws", fine},
                           {"midi", {{"status", midi.has_ports ? "ok" : "down"}, {"detail", midi.detail}}}});
}

void Monitor::emit_deck() {
    const Deck::Phase phase = parts_.desk.deck().phase(parts_.desk.now());
    const bool has_begun = std::exchange(phase_, phase) == Deck::Phase::pending;
    if (phase == Deck::Phase::ramping && (is_due(Channel::deck, 100ms) || has_begun)) {
        parts_.telemetry.emit(Channel::deck, deck_payload(parts_.desk));
    }
}

}  // namespace limn::engine
