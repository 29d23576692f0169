#include "engine/engine.hpp"

#include "engine/store/former_knobs.hpp"
#include "engine/watch/payloads.hpp"
#include "platform/log.hpp"

namespace limn::engine {

using namespace std::chrono_literals;

Engine::Engine(gpu::Device& device, Player& player, ShowReader reader, EngineOptions options)
    : player_(player),
      options_(std::move(options)),
      show_(reader.show()),
      usual_thresholds_(Thresholds::usual(device.adapter().is_software)),
      scene_loader_(device, std::move(reader), options_.vetting, options_.open_video, options_.may_write),
      inputs_({.control = control_,
               .clock = options_.clock,
               .on_cue = [this](const ControlEvent& cue, bool is_press) { prompter_.hear(cue, is_press); },
               .on_change =
                   [this] {
                       player_.audio.put(inputs_.audio());
                       player_.cues.put(inputs_.cues());
                   }}),
      desk_(options_.has_two_legs, first_venue(), options_.clock,
            [this](ShowState::Change topic) { on_change(topic); }),
      designer_({.show = show_,
                 .scene_loader = scene_loader_,
                 .loader = loader_,
                 .control = control_,
                 .disk = disk_,
                 .desk = desk_,
                 .telemetry = telemetry_,
                 .thresholds = [this] { return thresholds(); },
                 .on_live_edit = [this] { probation_.begin(desk_.now()); }}),
      autopilot_(backstage(), options_.playlist.value_or(show_.playlist()), options_.time_of_day),
      prompter_(backstage(), autopilot_),
      frame_capture_(device, control_, [this] { send_render_state(); }),
      monitor_({.desk = desk_,
                .inputs = inputs_,
                .revisions = revisions_,
                .telemetry = telemetry_,
                .frame_capture = frame_capture_,
                .pipelines_alive = [this] { return scene_loader_.plans().builder().pipelines_alive(); },
                .frame_period = options_.frame_period,
                .idle_beat = options_.idle_beat}),
      disk_(options_.may_write) {}

Backstage Engine::backstage() {
    return {.show = show_,
            .scene_loader = scene_loader_,
            .loader = loader_,
            .control = control_,
            .disk = disk_,
            .desk = desk_,
            .telemetry = telemetry_,
            .revisions = revisions_,
            .pack_in_use = [this] { return designer_.scene().pack_folder; }};
}

OutputSettings Engine::first_venue() {
    Report report;
    if (const auto restored = options_.may_write ? former_knobs::restore(show_, options_.start) : Result<>(); !restored)
        report.warning(restored.error().message);
    OutputSettings output_settings = read_output_settings(show_, report, repair_policy());
    report.log();
    is_session_unsaved_ = options_.start == StartKind::cold && output_settings.drop_solos();
    return output_settings;
}

void Engine::start(ParsedScene file, std::function<void(Result<>)> on_ready) {
    desk_.set_pattern(options_.pattern);
    telemetry_.emit(Topic::masters, masters_payload(desk_));
    telemetry_.emit(Topic::deck, deck_payload(desk_));
    inputs_.listen(options_.osc, options_.midi);
    log::set_listener([this](std::string_view level, std::string_view text) {
        post([this,
              line = nlohmann::json{{"level", level}, {"target", "limn"}, {"message", text}, {"ts_ms", unix_ms()}}] {
            telemetry_.emit(Topic::log, line);
        });
    });

    loader_.post([this, file = std::move(file), on_ready = std::move(on_ready), began = steady_now()] {
        load_first_looks(file, on_ready, began);
    });
    control_.every(10ms, [this] { tick(); });
    control_.every(100ms, [this] {
        if (is_ready_) designer_.look_for_saved_files();
    });
    control_.every(400ms, [this] {
        save_changes();
        if (!is_ready_) return;
        prompter_.look_for_saved_files();
        autopilot_.look_for_saved_files();
    });
    control_.every(15s, [this] { autopilot_.save_if_playing(); });
    control_.start();
}

void Engine::load_first_looks(const ParsedScene& file, const std::function<void(Result<>)>& on_ready, Instant began) {
    Report report;
    RestartPoints& points = restart_points_.emplace(show_, repair_policy(), report);
    report.log();
    const StartPlan start{options_.start, options_.has_two_legs, repair_policy()};
    const Opening opening = Opening::choose(show_, start, options_.playlist);
    post([this, opening] { autopilot_.hold_curtain(opening); });
    const auto first = start_up(scene_loader_, points, file, start,
                                [this](const auto& plan) { post([this, plan] { desk_.set_plan(Side::live, plan); }); });
    post([this, first, opening, on_ready, began] {
        is_ready_ = first.has_value();
        if (first) {
            designer_.begin(*first, steady_now() - began);
            autopilot_.open(opening, repair_policy());
            prompter_.look_for_saved_files();
        }
        if (on_ready) on_ready(first.transform([](const FirstDesign&) {}));
    });
    std::ignore = scene_loader_.plans().validator().child().warm();
}

void Engine::stop() {
    log::set_listener({});
    post([this] {
        is_session_unsaved_ = true;
        save_changes();
        autopilot_.save_if_playing();
        // It has brought no harm so far, and is what the operator expects to find at the next start.
        if (probation_.is_on()) keep_live_look();
    });
    control_.stop();
    scene_loader_.plans().validator().child().cancel();
    if (!std::exchange(is_ready_, false)) return;
    loader_.post([this, text = read_text(show_.scene, limits::json_bytes)] { scene_loader_.leave(text.value_or("")); });
}

void Engine::on_change(ShowState::Change topic) {
    using enum ShowState::Change;
    send_render_state();
    is_session_unsaved_ |= topic == session || topic == masters || topic == live_leg;
    is_alignment_unsaved_ |= topic == alignment;
    revisions_.knobs += topic == session || topic == live_leg || topic == deck ? 1 : 0;
    if (topic == promote) autopilot_.pause();
    if (topic == promote) prompter_.follow_pack(designer_.scene());
    if (topic == live_leg) begin_probation();
    if (topic == masters || topic == live_leg) telemetry_.emit(Topic::masters, masters_payload(desk_));
    if (topic == deck || topic == promote || topic == live_leg) telemetry_.emit(Topic::deck, deck_payload(desk_));
    if (topic == alignment || topic == pattern)
        telemetry_.emit(Topic::alignment, alignment_payload(desk_, output_size()));
}

void Engine::begin_probation() {
    const std::optional<Leg>& previous = desk_.deck().previous();
    const std::uint64_t id = previous ? previous->id : 0;
    // After two quick promotes, the look to beat is still the one before both.
    if (std::exchange(compared_leg_, id) != id || !previous) probation_.compare_with_recent_frames();
    probation_.begin(desk_.now());
    disk_.append([this, knobs = previous ? previous->knobs : nullptr] {
        return knobs ? former_knobs::keep(show_, *knobs) : former_knobs::end_probation(show_, false);
    });
}

void Engine::send_render_state() {
    RenderState render_state = desk_.render_state();
    render_state.idle_beat = options_.idle_beat;
    render_state.captures = frame_capture_.requests();
    player_.render_state.put(std::move(render_state));
}

void Engine::tick() {
    const PlayReport report = player_.take_report();
    for (const PlayReport::GpuTime& time : report.gpu_times) judge(time);
    for (const PlayReport::Capture& capture : report.captures) frame_capture_.encode(capture);
    desk_.advance();
    autopilot_.tick();
    prompter_.tick();
    previews_.tick(desk_.now());
    monitor_.tick(report);
    player_.render_state.collect();
}

void Engine::judge(const PlayReport::GpuTime& time) {
    // A fade draws two looks, and says nothing of either. With one leg, the author's files decide what plays.
    if (desk_.deck().phase(time.drawn) == Switcher::Phase::ramping) return;
    const double red_ms = options_.has_two_legs ? thresholds().b_ms : std::numeric_limits<double>::infinity();
    const double live_ms = time.has_composite ? time.live_ms : probation_.usual_ms();
    const RollbackGuard::Verdict verdict = probation_.observe(time.drawn, live_ms, red_ms);
    if (verdict == RollbackGuard::Verdict::none) return;
    if (verdict == RollbackGuard::Verdict::failed && desk_.roll_back()) {
        const std::string cause =
            fmt::format("took {:.3g} ms a frame, over the red threshold of {:.3g} ms for a second", live_ms, red_ms);
        designer_.announce_failure("probation",
                                   fmt::format("the promoted look {}, so live went back to the look before", cause));
        autopilot_.note_rollback("it " + cause);
        return;
    }
    desk_.forget_previous();
    keep_live_look();
}

void Engine::keep_live_look() {
    const auto& plan = desk_.deck().leg(Side::live).plan;
    if (!plan || !restart_points_) return;
    disk_.write("restart point", [&points = *restart_points_, scene = plan->scene] { return points.add(*scene); });
    disk_.append([this] { return former_knobs::end_probation(show_, true); });
}

void Engine::save_changes() {
    if (std::exchange(is_session_unsaved_, false)) {
        disk_.write("session", [this, session = desk_.session()]() -> Result<> {
            const std::string text = session_text(session);
            // Knobs turned on design change nothing here.
            if (read_text(show_.session(), limits::json_bytes) == text) return {};
            return save_file(show_, show_.session(), text);
        });
    }
    if (std::exchange(is_alignment_unsaved_, false)) {
        disk_.write("alignment",
                    [this, alignment = desk_.warp().alignment()] { return save_alignment(show_, alignment); });
    }
}

Size Engine::output_size() const {
    // An offscreen output has no size of its own until its first picture.
    return monitor_.output().area() > 1 || !is_ready_ ? monitor_.output() : designer_.scene().pack->size;
}

void Engine::save_session(std::function<void(Result<>)> done) {
    is_session_unsaved_ = true;
    save_changes();
    disk_.then("session",
               [this, done = std::move(done)](const Result<>& saved) { post([done, saved] { done(saved); }); });
}

}  // namespace limn::engine
