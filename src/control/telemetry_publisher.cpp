#include "control/telemetry_publisher.hpp"

#include "control/fixture_payloads.hpp"
#include "control/output_payloads.hpp"
#include "control/payloads.hpp"
#include "control/projector_payload.hpp"
#include "control/sound_payloads.hpp"

namespace limn::control {

using namespace std::chrono_literals;
using Json = nlohmann::json;

TelemetryPublisher::TelemetryPublisher(engine::Engine& engine, Telemetry& telemetry, PreviewStreams& previews)
    : engine_(engine),
      telemetry_(telemetry),
      previews_(previews),
      stats_(engine.options().frame_period),
      started_(engine.show().now() - std::chrono::milliseconds(unix_ms() - engine.edits().changes().epoch())) {
    on_change(show::Change::arrival);
    on_change(show::Change::playlist);
    on_alignment();
    on_projectors();
    on_fixtures();
    on_load(engine.last_load());
    if (const auto& changes = engine.edits().changes().entries(); !changes.empty()) on_edit(changes.back());
}

void TelemetryPublisher::on_change(show::Change change) {
    using enum show::Change;
    revisions.knobs += change == knobs || change == take || change == arrival ? 1 : 0;
    revisions.cues += change == cues ? 1 : 0;
    if (change == masters || change == arrival) telemetry_.emit(Topic::masters, masters_payload(engine_.show()));
    if (change == take || change == arrival) on_output_state();
    if (change == playlist) telemetry_.emit(Topic::playlist, playlist_payload(engine_.show()));
}

void TelemetryPublisher::on_alignment() {
    const engine::OutputKeeper& keeper = engine_.outputs();
    telemetry_.emit(Topic::alignment, alignment_payload(keeper, keeper.outputs()->front()));
    telemetry_.emit(Topic::outputs, outputs_payload(keeper));
}

void TelemetryPublisher::on_projectors() {
    telemetry_.emit(Topic::projectors, projectors_payload(engine_.projectors()));
}

void TelemetryPublisher::on_fixtures() {
    telemetry_.emit(Topic::fixtures, fixtures_payload(engine_.fixtures()));
}

void TelemetryPublisher::on_output_state() {
    telemetry_.emit(Topic::deck, deck_payload(engine_));
}

void TelemetryPublisher::on_load(const engine::LoadReport& report) {
    telemetry_.emit(Topic::hot_reload, load_payload(engine_, report));
}

void TelemetryPublisher::on_edit(const engine::ChangeLog::Entry& entry) {
    telemetry_.emit(Topic::changes, change_payload(engine_.edits().changes(), entry));
}

void TelemetryPublisher::on_control(const ControlEvent& event) {
    const bool is_note_off = event.control.kind == Control::Kind::note && event.value() == 0;
    if (!is_note_off && !show::is_audio(event.control)) unsent_control_ = event;
}

void TelemetryPublisher::on_log(const engine::LogLine& line) {
    telemetry_.emit(Topic::log, log_payload(line));
}

bool TelemetryPublisher::is_due(Topic topic, std::chrono::nanoseconds period) {
    const Instant now = engine_.show().now();
    Instant& due = next_due_[topic];
    if (now < due || !telemetry_.wants(topic)) return false;
    due = (now - due < period ? due : now) + period;
    return true;
}

void TelemetryPublisher::on_tick(const playout::PlayReport& report) {
    const show::Show& show = engine_.show();
    stats_.add(report);
    if (!report.frames.empty()) {
        watched_ = report.watched;
        watched_values_ = report.watched_values;
    }
    emit_frames();
    if (is_due(Topic::drivers, 100ms)) telemetry_.emit(Topic::drivers, drivers_payload(watched_, watched_values_));
    if (is_due(Topic::fixture_colors, 66ms))
        telemetry_.emit(Topic::fixture_colors, fixture_colors_payload(engine_.fixtures().rig()));
    if (is_due(Topic::transport, 33333us)) telemetry_.emit(Topic::transport, transport_payload(show));
    if (show.switcher().phase(show.now()) == show::Switcher::Phase::ramping && is_due(Topic::deck, 100ms))
        on_output_state();
    if (show.playlist().progress().state == show::PlaylistProgress::State::playing && is_due(Topic::playlist, 1s))
        on_change(show::Change::playlist);
    const bool is_live_paused = show.leg(show::Side::live).clock.is_paused();
    if (std::exchange(was_live_paused_, is_live_paused) != is_live_paused) on_output_state();
    if (!telemetry_.wants(Topic::cue)) unsent_control_.reset();
    if (unsent_control_ && is_due(Topic::cue, 33333us)) {
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): is_due leaves it as it was.
        telemetry_.emit(Topic::cue, control_payload(*unsent_control_));
        unsent_control_.reset();
    }
    previews_.tick(show.now());
    emit_preview();
    emit_audio();
    emit_revisions();
    emit_learning();
    emit_progress();
}

void TelemetryPublisher::emit_progress() {
    static const Json idle{{"task", nullptr}, {"done", 0}, {"total", 0}};
    const auto under_way = std::ranges::find_if(progress_, &Json::is_object);
    const Json& payload = under_way != progress_.end() ? *under_way : idle;
    if (payload == sent_progress_ || !is_due(Topic::progress, 100ms)) return;
    sent_progress_ = payload;
    telemetry_.emit(Topic::progress, payload);
}

void TelemetryPublisher::emit_learning() {
    const show::ControlLearner::Status& status = engine_.learner().status();
    if (sent_learning_ == status) return;
    sent_learning_ = status;
    telemetry_.emit(Topic::learn, learn_payload(status));
}

void TelemetryPublisher::emit_frames() {
    const Instant now = engine_.show().now();
    if (is_due(Topic::fps, 500ms)) telemetry_.emit(Topic::fps, stats_.fps(now));
    if (!is_due(Topic::frame_stats, 500ms)) return;
    Json payload = stats_.details(now);
    payload.update(counts_payload(engine::drawable(engine_.show().leg(engine_.output().preview_source))));
    payload["pipelines_alive"] = engine_.pipelines_alive();
    for (const warp::PlacedOutput& output : *engine_.outputs().outputs())
        payload["skipped_frames"][output.spec.id] = engine_.outputs().status_of(output).skipped_frames;
    telemetry_.emit(Topic::frame_stats, payload);
}

void TelemetryPublisher::emit_preview() {
    if (is_preview_pending_ || !is_due(Topic::preview, 66ms)) return;
    is_preview_pending_ = true;
    const auto deliver = [this](const Result<playout::EncodedPicture>& picture) {
        is_preview_pending_ = false;
        if (picture) telemetry_.emit(Topic::preview, picture_payload(*picture));
    };
    engine_.frame_capture().capture({.view = playout::View::design,
                                     .width = 320,
                                     .encoding = playout::EncodedPicture::Encoding::jpeg,
                                     .has_masters = false,
                                     .deliver = deliver,
                                     .is_streamed = true});
}

void TelemetryPublisher::emit_revisions() {
    if (sent_revisions_ == revisions || !is_due(Topic::library, 100ms)) return;
    sent_revisions_ = revisions;
    telemetry_.emit(Topic::library, {{"looks", revisions.looks},
                                     {"playlist", revisions.playlist},
                                     {"cues", revisions.cues},
                                     {"keep_out", revisions.keep_out},
                                     {"knobs", revisions.knobs}});
}

void TelemetryPublisher::emit_audio() {
    const Instant now = engine_.show().now();
    const engine::Inputs& inputs = engine_.inputs();
    const input::AudioFeed& feed = inputs.audio();
    if (is_due(Topic::audio, 33333us)) {
        const Transport transport = engine_.show().leg(show::Side::live).clock.at(now);
        const Audio live_input = engine_.live_input();
        const auto scene = engine::scene_of(engine_.show().leg(show::Side::live).look);
        telemetry_.emit(Topic::audio,
                        audio_payload(scene ? scene->heard_at(transport.seconds, live_input) : live_input));
    }

    const auto& last = feed.last_message();
    std::string_view freshness = "down";
    if (last) freshness = now - *last <= input::AudioFeed::stale_after ? "fresh" : "stale";
    const engine::Inputs::MidiStatus& midi = inputs.midi();
    const std::string& fault = inputs.listener_fault();
    Json sound = sound_health_payload(engine_.sound());
    const bool has_changed =
        sound_health_ != sound || freshness_ != freshness || midi_detail_ != midi.detail || listener_fault_ != fault;
    sound_health_ = std::move(sound);
    listener_fault_ = fault;
    freshness_ = freshness;
    midi_detail_ = midi.detail;
    if (!is_due(Topic::audio_freshness, 1s) && !has_changed) return;
    const std::int64_t last_ms = last ? std::max<std::int64_t>((*last - started_) / 1ms, 1) : 0;
    telemetry_.emit(Topic::audio_freshness, {{"state", freshness}, {"last_packet_ms", last_ms}});
    const Json fine{{"status", "ok"}, {"detail", nullptr}};
    Json osc{{"status", last ? "warn" : "down"}, {"detail", last ? "no audio for over 2 s" : inputs.osc_state()}};
    if (!fault.empty()) osc["detail"] = fault;
    Json health{{"osc", freshness == "fresh" ? fine : osc},
                {"listener", fault.empty() ? fine : Json{{"status", "down"}, {"detail", fault}}},
                {"file_watcher", fine},
                {"ws", fine},
                {"midi", {{"status", midi.has_ports ? "ok" : "down"}, {"detail", midi.detail}}}};
    health.update(sound_health_);
    telemetry_.emit(Topic::connectivity, health);
}

}  // namespace limn::control
