#pragma once

#include <deque>

#include "engine/dmx_input.hpp"
#include "engine/edit_controller.hpp"
#include "engine/fixture_keeper.hpp"
#include "engine/flash_limit_status.hpp"
#include "engine/inputs.hpp"
#include "engine/keep_out_keeper.hpp"
#include "engine/output_keeper.hpp"
#include "engine/projector_keeper.hpp"
#include "engine/sound_keeper.hpp"
#include "engine/state_saver.hpp"
#include "formats/sound_reader.hpp"
#include "playout/frame_capture.hpp"
#include "playout/player.hpp"
#include "show/control_learner.hpp"
#include "state/status_file.hpp"

namespace limn::engine {

[[nodiscard]] show::TimeZone machine_time_zone();

struct EngineOptions {
    /// With one leg, each accepted edit is taken to live.
    bool has_two_legs = false;
    show::StartKind start = show::StartKind::cold;
    std::optional<Address> osc;
    bool idle_beat = false;
    warp::Pattern pattern = warp::Pattern::none;
    /// How often the host means to draw.
    std::chrono::nanoseconds frame_period = std::chrono::microseconds(16667);
    /// See playout::Pacing.
    std::chrono::nanoseconds latency{};
    ValidationOptions validation;
    Clock clock = steady_now;
    /// The clock that the playlist's hours and schedule go by.
    std::function<double()> unix_s = [] { return static_cast<double>(unix_ms()) / 1000; };
    std::function<show::TimeZone()> time_zone = machine_time_zone;
    /// Starts playing this playlist.
    std::optional<Path> playlist;
    /// Without these there is no video or sound, and no MIDI but what comes by OSC.
    OpenVideo open_video;
    OpenSound open_sound;
    std::shared_ptr<input::MidiPorts> midi;
    /// Without this, nothing is sent to the projectors in projectors.json.
    bool controls_projectors = false;
    /// Without this, no DMX is sent or received, whatever fixtures.json says.
    bool controls_lights = false;
    SoundOptions sound;
    /// Whether the outputs are windows.
    bool has_displays = false;
    CheckOutputs check_outputs;
    /// Called on the control thread whenever the outputs change.
    std::function<void(const std::vector<warp::PlacedOutput>&)> on_outputs;
};

/// What is set on the outputs for a while, whichever look plays.
struct OutputState {
    playout::Scan scan;
    playout::NameCards names;
    show::Side preview_source = show::Side::design;
};

/// A running show. It joins the parts, and owns their threads. The host draws the frames.
class Engine final : private show::Environment {
public:
    /// The threads that a watchdog listens to.
    enum class Worker : std::uint8_t { control, show, edit, bulk };

    Engine(gpu::Device& device, playout::Player& player, StartFiles files, EngineOptions options);
    ~Engine() override { stop(); }

    /// `on_ready` is called on the control thread once both legs are loaded, or with an error if there is nothing to
    /// load them from.
    void start(std::function<void(Result<>)> on_ready = {});
    /// Saves, and ends the control thread.
    void stop();

    /// These three are for any thread.
    void post(std::function<void()> job) { control_.post(std::move(job)); }
    void post_to(Worker worker, std::function<void()> job);
    /// A count that keeps rising unless that thread is stuck.
    [[nodiscard]] std::uint64_t pulse(Worker worker);

    // All below is for the control thread, once the engine is ready.

    /// The engine keeps the observer until it is destroyed.
    void set_observer(std::shared_ptr<Observer> observer) { observer_ = std::move(observer); }

    [[nodiscard]] const EngineOptions& options() const { return options_; }
    [[nodiscard]] const project::ShowFolder& folder() const { return store_->objects().show(); }
    [[nodiscard]] show::Show& show() { return show_; }
    [[nodiscard]] show::ControlLearner& learner() { return learner_; }
    [[nodiscard]] ShowFiles& show_files() { return show_files_; }
    [[nodiscard]] EditController& edits() { return edits_; }
    /// For pictures, uploads and other work on files that no edit or cue should wait for.
    [[nodiscard]] JobQueue& bulk() { return bulk_queue_; }
    [[nodiscard]] playout::FrameCapture& frame_capture() { return frame_capture_; }
    [[nodiscard]] const Inputs& inputs() const { return inputs_; }
    /// What the sound input gives now, or the idle beat in its place.
    [[nodiscard]] Audio live_input() const;
    [[nodiscard]] SoundKeeper& sound() { return sound_; }
    [[nodiscard]] const LoadReport& last_load() const { return last_load_; }
    /// The log's last lines, oldest first.
    [[nodiscard]] const std::deque<LogLine>& recent_log() const { return recent_log_; }
    [[nodiscard]] const std::vector<state::DarkCause>& dark() const { return dark_; }
    [[nodiscard]] FlashLimitStatus::State flash_limit() const { return flash_limit_.state(); }
    [[nodiscard]] std::size_t pipelines_alive() { return scene_loader_.plans().builder().pipelines_alive(); }

    [[nodiscard]] const OutputState& output() const { return output_; }
    [[nodiscard]] KeepOutKeeper& keep_out() { return keep_out_; }
    [[nodiscard]] ProjectorKeeper& projectors() { return projectors_; }
    [[nodiscard]] FixtureKeeper& fixtures() { return fixtures_; }
    [[nodiscard]] OutputKeeper& outputs() { return outputs_; }
    void set_scan(playout::Scan scan);
    /// Has these outputs show their names on the wall for a few seconds.
    void show_names(std::span<const warp::PlacedOutput> outputs, std::function<void(Result<>)> done);
    void set_preview_source(show::Side side);

    [[nodiscard]] project::Thresholds thresholds() const { return settings_.thresholds.value_or(usual_thresholds_); }
    void set_thresholds(project::Thresholds thresholds);
    void save_session(std::function<void(Result<>)> done);
    [[nodiscard]] double unix_s() const override { return options_.unix_s(); }
    [[nodiscard]] show::TimeZone time_zone() const override { return options_.time_zone(); }

private:
    [[nodiscard]] Instant now() const override { return options_.clock() + options_.latency; }
    [[nodiscard]] std::uint32_t random_seed() override;
    void freeze_looks(std::vector<std::string> names, show::LookPtr promoted,
                      std::function<void(show::FrozenLooks)> done) override;
    void freeze_playlist(std::function<void(Result<show::ArmedPlaylist>)> done) override;
    void load(show::LookPtr look, std::function<void(Result<show::LookPtr>)> done) override;
    void on_change(show::Change change) override;
    void on_rollback(const show::LookPtr& failed, const std::string& cause) override;
    void log(show::Notice level, const std::string& text) override;

    [[nodiscard]] JobQueue& queue_of(Worker worker);
    /// Asks MIDI learn whether the show may get this.
    [[nodiscard]] bool admits(const ControlEvent& event);
    void become_ready(const StartResult& start, Instant began);
    void note_log_line(LogLine line);
    void tick();
    void read_report(const playout::PlayReport& report);
    void send_render_state();
    [[nodiscard]] dmx::Rig::Masters fixture_masters();
    /// Live's, or while live has no look that of the one fading in. It may be null.
    [[nodiscard]] std::shared_ptr<const scene::Scene> scene_on_the_wall() const;
    void update_dark(bool is_at_start = false);
    void save_status();
    void on_outputs_changed();
    /// That of live, or of design while live has no look.
    [[nodiscard]] Size canvas() const;
    /// Locks the show's folder again if it has been replaced, and writes the engine's files again if they have been
    /// deleted.
    void check_state_folder();

    gpu::Device& device_;
    playout::Player& player_;
    EngineOptions options_;
    project::RepairPolicy policy_;
    project::Thresholds usual_thresholds_;
    /// The scene file as it was first read. The start takes it.
    project::ParsedScene first_scene_;
    std::unique_ptr<state::StateStore> store_;
    SceneLoader scene_loader_;
    LookLoader look_loader_;

    // For the control thread.
    EventLoop control_;
    std::atomic<std::uint64_t> ticks_ = 0;
    bool is_ready_ = false;
    project::EngineSettings settings_;
    FlashLimitStatus flash_limit_{settings_.limits_flashes};
    OutputState output_;
    std::optional<Instant> hidden_since_;
    LoadReport last_load_;
    std::vector<state::DarkCause> dark_;
    std::deque<LogLine> recent_log_;
    show::Show show_;
    show::ControlLearner learner_;
    Inputs inputs_;
    DmxInput dmx_input_;
    ShowFiles show_files_;
    EditController edits_;
    StateSaver saver_;
    OutputKeeper outputs_;
    KeepOutKeeper keep_out_;
    ProjectorKeeper projectors_;
    FixtureKeeper fixtures_;
    playout::FrameCapture frame_capture_;
    SoundKeeper sound_;

    // These come last, so that their jobs end while all that those use is still here.
    state::MediaKeeper media_keeper_;
    state::AsyncWriter writer_;
    project::FileWatcher watcher_;
    JobQueue show_queue_{control_};
    JobQueue edit_queue_{control_};
    JobQueue bulk_queue_{control_};
    std::shared_ptr<Observer> observer_ = std::make_shared<Observer>();
};

}  // namespace limn::engine
