#include "engine/engine.hpp"

#include <random>

#include "engine/dark_causes.hpp"
#include "engine/listened_addresses.hpp"
#include "platform/local_time.hpp"
#include "platform/log.hpp"
#include "playout/name_card.hpp"
#include "project/soundtrack_cache.hpp"

namespace limn::engine {

using namespace std::chrono_literals;
using show::Side;

show::TimeZone machine_time_zone() {
    return show::TimeZone(utc_offset_s);
}

Engine::Engine(gpu::Device& device, playout::Player& player, StartFiles files, EngineOptions options)
    : device_(device),
      player_(player),
      options_(std::move(options)),
      policy_(files.policy),
      usual_thresholds_(project::Thresholds::usual(device.adapter().is_software)),
      first_scene_(std::move(files.scene)),
      store_(std::move(files.store)),
      scene_loader_(std::move(files.reader), *store_, device, options_.validation, options_.open_video),
      look_loader_(store_->objects(), device, options_.validation, scene_loader_.plans()),
      settings_(files.settings.session.engine),
      show_(*this, options_.has_two_legs, files.settings.session.knobs, files.settings.session.settings),
      inputs_({.control = control_,
               .clock = [this] { return now(); },
               .admits = [this](const ControlEvent& event) { return admits(event); },
               .on_control =
                   [this](const ControlEvent& event) {
                       observer_->on_control(event);
                       show_.receive(event);
                   },
               .each_listened_address = [this](const auto& visit) { each_listened_address(show_, visit); },
               .on_ports_changed = [this] { show_.release_notes(); },
               .on_change =
                   [this] {
                       player_.audio.put(inputs_.audio());
                       player_.controls.put(show_.controls());
                   }}),
      dmx_input_({.control = control_,
                  .admits = [this](const ControlEvent& event) { return admits(event); },
                  .withholds = [this](const Control& control) { return learner_.withholds(control, now()); },
                  .on_levels = [this](const DmxChange& change) { show_.receive(change); },
                  .on_change = [this] { player_.controls.put(show_.controls()); }}),
      show_files_({.show = show_,
                   .loader = look_loader_,
                   .queue = show_queue_,
                   .bulk = bulk_queue_,
                   .control = control_,
                   .watcher = watcher_,
                   .folder = folder(),
                   .playlist_file = options_.playlist.value_or(folder().playlist()),
                   .pack_in_use = [this] { return edits_.scene().pack_folder; },
                   .on_playlist_saved = [this] { observer_->on_playlist_saved(); }}),
      edits_({.show = show_,
              .loader = scene_loader_,
              .queue = edit_queue_,
              .control = control_,
              .watcher = watcher_,
              .store = *store_,
              .writer = writer_,
              .thresholds = [this] { return thresholds(); },
              .on_load =
                  [this](const LoadReport& report) {
                      observer_->on_load(last_load_ = report);
                      if (is_ready_) save_status();
                  },
              .on_edit = [this](const ChangeLog::Entry& entry) { observer_->on_edit(entry); }},
             options_.has_two_legs),
      saver_({show_, settings_, *store_, media_keeper_, writer_}, files.settings.session),
      outputs_({folder(), policy_, control_, writer_, watcher_, options_.check_outputs, options_.has_displays,
                [this] { on_outputs_changed(); }},
               files.settings, options_.pattern),
      keep_out_({device, folder(), policy_, control_, watcher_,
                 [this] {
                     send_render_state();
                     observer_->on_keep_out();
                 }}),
      projectors_({folder(), show_.playlist(), control_, watcher_, writer_, options_.controls_projectors,
                   [this] { observer_->on_projectors(); }}),
      fixtures_({.device = device,
                 .folder = folder(),
                 .policy = policy_,
                 .control = control_,
                 .watcher = watcher_,
                 .input = dmx_input_,
                 .clock = options_.clock,
                 .may_connect = options_.controls_lights,
                 .scene = [this] { return scene_on_the_wall(); },
                 .on_change =
                     [this] {
                         send_render_state();
                         observer_->on_fixtures();
                     }}),
      frame_capture_(device, control_, [this] { send_render_state(); }),
      sound_({show_, control_, options_.sound, options_.open_sound, [this] { return live_input(); }}),
      media_keeper_(store_->objects(),
                    settings_.media_budget_mb.value_or(state::MediaKeeper::default_budget_mb) * limits::megabyte),
      writer_(policy_ != project::RepairPolicy::none) {}

void Engine::start(std::function<void(Result<>)> on_ready) {
    for (project::ShowReader* reader : {&scene_loader_.reader(), &look_loader_.reader(), &show_files_.bulk_reader()})
        reader->set_sound_loader(project::soundtrack_loader(options_.open_sound));
    send_render_state();
    inputs_.listen(options_.osc, options_.midi);
    log::set_listener([this](std::string_view level, std::string_view text) {
        post([this, line = LogLine{std::string(level), std::string(text), unix_ms()}] { note_log_line(line); });
    });
    const StartOptions options{.kind = options_.start,
                               .has_two_legs = options_.has_two_legs,
                               .has_playlist_flag = options_.playlist.has_value(),
                               .playlist_file = show_files_.playlist_file(),
                               .policy = policy_,
                               .knobs = *show_.leg(Side::live).knobs};
    const auto on_live = [this](const show::StartPlan& plan) {
        post([this, plan] {
            show_.start(plan);
            player_.controls.put(show_.controls());
        });
    };
    edit_queue_.run([this, options,
                     on_live] { return start_up(scene_loader_, *store_, std::move(first_scene_), options, on_live); },
                    [this, on_ready = std::move(on_ready), began = steady_now()](const Result<StartResult>& start) {
                        if (start) become_ready(*start, began);
                        if (on_ready) on_ready(start.transform([](const StartResult&) {}));
                    });
    edit_queue_.post([this] { std::ignore = scene_loader_.plans().validator().child().warm(); });
    keep_out_.follow_file();

    control_.every(10ms, [this] { tick(); });
    control_.every(200ms, [this] {
        if (is_ready_) projectors_.tick(now());
    });
    control_.every(400ms, [this] {
        outputs_.save();
        if (is_ready_) show_files_.reopen_overwritten_media();
    });
    control_.every(1s, [this] {
        inputs_.retry_osc();
        if (is_ready_) check_state_folder();
    });
    control_.start();
}

bool Engine::admits(const ControlEvent& event) {
    const bool is_admitted = learner_.admits(event, now());
    // Other controls are reported as they reach the show, which gets DMX as whole universes.
    if (!is_admitted || event.control.kind == Control::Kind::dmx) observer_->on_control(event);
    return is_admitted;
}

void Engine::become_ready(const StartResult& start, Instant began) {
    show_.cues().restore(start.plan.state.cues);
    show_files_.begin(start.cue_files, start.playlist_files);
    // The record goes to disk with the first snapshot. Before it, a crash would make an offline edit pass for seen.
    store_->stage([&, snapshot = show_.snapshot()](state::StateStore::Content& content) {
        content.scene = {.show = snapshot,
                         .file = start.record,
                         .is_draft_by_agent = start.is_draft_by_agent,
                         .unadopted = start.unadopted};
    });
    edits_.begin(start, began);
    outputs_.follow_files();
    projectors_.begin();
    fixtures_.begin();
    dmx_input_.start();
    saver_.save(StateSaver::Reason::change);
    update_dark(true);
    is_ready_ = true;
    outputs_.set_canvas(canvas());
    save_status();
}

void Engine::stop() {
    log::set_listener({});
    post([this] {
        if (is_ready_) saver_.save(StateSaver::Reason::stopping);
        outputs_.save();
    });
    control_.stop();
    fixtures_.stop();
    scene_loader_.plans().validator().child().cancel();
    look_loader_.plans().validator().child().cancel();
    if (!std::exchange(is_ready_, false)) return;
    edit_queue_.post([this, text = read_text(folder().scene, limits::json_bytes)] {
        scene_loader_.record_scene_at_stop(text.value_or(""));
    });
}

Audio Engine::live_input() const {
    const Instant at = now();
    const Transport live = show_.leg(Side::live).clock.at(at);
    return inputs_.audio().at(at, options_.idle_beat ? std::optional(live.beats()) : std::nullopt, live.bpm);
}

JobQueue& Engine::queue_of(Worker worker) {
    if (worker == Worker::show) return show_queue_;
    return worker == Worker::edit ? edit_queue_ : bulk_queue_;
}

void Engine::post_to(Worker worker, std::function<void()> job) {
    if (worker == Worker::control) {
        post(std::move(job));
    } else {
        queue_of(worker).post(std::move(job));
    }
}

std::uint64_t Engine::pulse(Worker worker) {
    return worker == Worker::control ? ticks_.load() : queue_of(worker).pulse();
}

void Engine::note_log_line(LogLine line) {
    constexpr std::size_t max_lines = 200;
    if (recent_log_.size() == max_lines) recent_log_.pop_front();
    observer_->on_log(recent_log_.emplace_back(std::move(line)));
}

void Engine::tick() {
    ++ticks_;
    const playout::PlayReport report = player_.take_report();
    read_report(report);
    show_.tick();
    sound_.tick();
    learner_.tick(now());
    dmx_input_.tick();
    if (is_ready_) {
        saver_.tick();
        fixtures_.tick(fixture_masters());
        update_dark();
    }
    observer_->on_tick(report);
    player_.render_state.collect();
}

void Engine::read_report(const playout::PlayReport& report) {
    for (const playout::PlayReport::GpuTime& time : report.gpu_times) {
        show_.note_frame({time.drawn, time.shows_live, time.has_composite ? std::optional(time.live_ms) : std::nullopt},
                         thresholds().b_ms);
    }
    for (const playout::PlayReport::Frame& frame : report.frames)
        hidden_since_ = frame.was_shown ? std::nullopt : std::optional(hidden_since_.value_or(frame.at));
    for (const playout::PlayReport::Capture& capture : report.captures) frame_capture_.encode(capture);
    if (flash_limit_.update(std::max(report.flash_limited_at, fixtures_.rig().flash_limited_at()), now()))
        observer_->on_output_state();
    outputs_.set_canvas(canvas());
    outputs_.follow(report.outputs);
}

void Engine::send_render_state() {
    playout::RenderState state{.live = drawable(show_.leg(Side::live)),
                               .design = drawable(show_.leg(Side::design)),
                               .outputs = outputs_.outputs(),
                               .scan = output_.scan,
                               .names = output_.names,
                               .keep_out = keep_out_.state().on_gpu,
                               .light_sampler = fixtures_.sampler(),
                               .dimmer = keep_out_.state().fault ? 0 : show_.settings().output_level(),
                               .limits_flashes = settings_.limits_flashes,
                               .scheduled_blackout = show_.playlist().blackout(),
                               .preview_source = output_.preview_source,
                               .idle_beat = options_.idle_beat,
                               .captures = frame_capture_.requests()};
    if (const auto& transition = show_.switcher().transition()) {
        state.incoming = drawable(transition->incoming);
        state.fade = transition->fade;
    }
    player_.render_state.put(std::move(state));
}

dmx::Rig::Masters Engine::fixture_masters() {
    // A scan needs the dark, and so does the eye that aligns or matches projectors.
    const bool has_pattern = output_.scan.pattern.kind != warp::ScanPattern::Kind::none ||
                             std::ranges::any_of(*outputs_.outputs(), [](const warp::PlacedOutput& output) {
                                 return output.pattern != warp::Pattern::none;
                             });
    return {.dimmer = show_.settings().output_level(),
            .picture = has_pattern ? 0 : show_.playlist().blackout().level(options_.clock()),
            .limits_flashes = settings_.limits_flashes};
}

std::shared_ptr<const scene::Scene> Engine::scene_on_the_wall() const {
    const auto scene = scene_of(show_.leg(Side::live).look);
    const auto& transition = show_.switcher().transition();
    return scene || !transition ? scene : scene_of(transition->incoming.look);
}

std::uint32_t Engine::random_seed() {
    return std::random_device()();
}

void Engine::freeze_looks(std::vector<std::string> names, show::LookPtr promoted,
                          std::function<void(show::FrozenLooks)> done) {
    show_files_.freeze_looks(std::move(names), promoted, std::move(done));
}

void Engine::freeze_playlist(std::function<void(Result<show::ArmedPlaylist>)> done) {
    show_files_.freeze_playlist(std::move(done));
}

void Engine::load(show::LookPtr look, std::function<void(Result<show::LookPtr>)> done) {
    show_files_.load(std::move(look), std::move(done));
}

void Engine::on_change(show::Change change) {
    using enum show::Change;
    if (change != control_value && change != saved_state && change != cues && change != playlist) send_render_state();
    saver_.note_change(change);
    observer_->on_change(change);
}

void Engine::on_rollback(const show::LookPtr& failed, const std::string& cause) {
    writer_.append([this, look = show::without_gpu_memory(failed)] {
        return state::FrozenLook::of(look).add_to_history(folder());
    });
    edits_.report_failure("probation", fmt::format("the new look {}, so live went back to the look before", cause));
}

void Engine::log(show::Notice level, const std::string& text) {
    log::write(level == show::Notice::warning ? log::Level::warning : log::Level::info, text);
}

void Engine::update_dark(bool is_at_start) {
    // A window is hidden for a moment as it opens or changes its size.
    const bool is_hidden = hidden_since_ && now() - *hidden_since_ > 1s;
    const show::Leg& live = show_.leg(Side::live);
    auto causes = dark_causes({show_.settings(), *live.knobs, scene_of(live.look).get(), show_.playlist().is_off(),
                               show_.playlist().is_between_looks(), is_hidden, keep_out_.state().fault,
                               outputs_.are_only_disabled_left()});
    if (causes == dark_) return;
    for (const state::DarkCause& cause : causes) {
        if (!std::ranges::contains(dark_, cause))
            log::write(is_at_start || cause.reason == "keep_out" ? log::Level::warning : log::Level::info,
                       "the wall is dark: " + cause.message);
    }
    dark_ = std::move(causes);
    observer_->on_output_state();
    if (!is_at_start) save_status();
}

void Engine::save_status() {
    state::Status status{.ok = last_load_.ok,
                         .message = last_load_.ok ? "playing " + summary_of(edits_.scene()) : last_load_.errors,
                         .rev = last_load_.rev,
                         .dark = dark_};
    if (!last_load_.warnings.empty()) status.message += '\n' + last_load_.warnings;
    writer_.write("status", [this, status] { return state::write_status(folder(), status); });
}

void Engine::check_state_folder() {
    writer_.write("check", [this]() -> Result<> {
        if (!path_exists(folder().root())) return {};
        LIMN_TRY(folder().check_may_write());
        if (!store_->was_deleted()) return {};
        post([this] {
            saver_.save(StateSaver::Reason::deleted);
            if (options_.has_two_legs) edits_.draft().save();
            save_status();
        });
        return {};
    });
}

Size Engine::canvas() const {
    if (const auto scene = scene_of(show_.leg(Side::live).look)) return scene->pack->size;
    return is_ready_ ? edits_.scene().pack->size : outputs_.canvas();
}

void Engine::on_outputs_changed() {
    send_render_state();
    if (options_.on_outputs) options_.on_outputs(*outputs_.outputs());
    observer_->on_alignment();
}

void Engine::set_scan(playout::Scan scan) {
    output_.scan = scan;
    send_render_state();
}

void Engine::show_names(std::span<const warp::PlacedOutput> outputs, std::function<void(Result<>)> done) {
    std::map<std::size_t, playout::NameCard> contents;
    for (const warp::PlacedOutput& output : outputs) contents[output.slot] = outputs_.name_card_of(output);
    const auto make_cards = [this, contents = std::move(contents)]() -> Result<playout::NameCards> {
        playout::NameCards names;
        for (const auto& [slot, content] : contents)
            names.cards[slot] = std::make_shared<gpu::Texture>(LIMN_TRY(playout::make_name_card(device_, content)));
        return names;
    };
    bulk_queue_.run(make_cards, [this, done = std::move(done)](const Result<playout::NameCards>& names) {
        done(names.transform([&](const playout::NameCards& made) {
            output_.names = {made.cards, now() + 4s};
            send_render_state();
        }));
    });
}

void Engine::set_preview_source(Side side) {
    output_.preview_source = side;
    send_render_state();
    observer_->on_output_state();
}

void Engine::set_thresholds(project::Thresholds thresholds) {
    settings_.thresholds = thresholds;
    saver_.note_change(show::Change::saved_state);
}

void Engine::save_session(std::function<void(Result<>)> done) {
    saver_.save(StateSaver::Reason::asked);
    writer_.then("session",
                 [this, done = std::move(done)](const Result<>& saved) { post([done, saved] { done(saved); }); });
}

}  // namespace limn::engine
