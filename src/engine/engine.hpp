#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/autopilot/cue_dispatcher.hpp"
#include "engine/design/edit_controller.hpp"
#include "engine/desk/rollback_guard.hpp"
#include "engine/play/player.hpp"
#include "engine/prep_client.hpp"
#include "engine/watch/preview_streams.hpp"
#include "engine/watch/telemetry_publisher.hpp"

namespace limn::engine {

struct EngineOptions {
    /// With one, every edit goes straight to live.
    bool has_two_legs = false;
    StartKind start = StartKind::cold;
    std::optional<Address> osc;
    bool idle_beat = false;
    warp::Pattern pattern = warp::Pattern::none;
    /// False for a read-only show folder.
    bool may_write = true;
    /// How often the host means to draw.
    std::chrono::nanoseconds frame_period = std::chrono::microseconds(16667);
    ValidationOptions vetting;
    Clock clock = steady_now;
    /// In seconds after local midnight.
    std::function<double()> time_of_day = time_of_day_now;
    /// Starts playing this playlist.
    std::optional<Path> playlist;
    /// Without these there is no video, and no MIDI but what comes by OSC.
    OpenVideo open_video;
    std::shared_ptr<input::MidiPorts> midi;
};

/// A running show: it joins the parts, and owns their threads. The host draws the frames.
class Engine {
public:
    Engine(gpu::Device& device, Player& player, ShowReader reader, EngineOptions options);
    ~Engine() { stop(); }

    /// `file` is what the reader has already read. `on_ready` is called on the control thread once both legs are
    /// loaded, or with an error if there is nothing to load them from.
    void start(ParsedScene file, std::function<void(Result<>)> on_ready = {});
    /// Saves, and ends the control thread.
    void stop();

    /// Any thread. All below is for the jobs that it runs, once the engine is ready.
    void post(std::function<void()> job) { control_.post(std::move(job)); }

    [[nodiscard]] const ShowFolder& show() const { return show_; }
    [[nodiscard]] ShowState& desk() { return desk_; }
    [[nodiscard]] EditController& designer() { return designer_; }
    [[nodiscard]] Telemetry& telemetry() { return telemetry_; }
    [[nodiscard]] FrameCapture& frame_capture() { return frame_capture_; }
    [[nodiscard]] PreviewStreams& previews() { return previews_; }
    [[nodiscard]] Backstage backstage();
    [[nodiscard]] PrepClient& prep_client() { return prep_client_; }
    [[nodiscard]] Autopilot& autopilot() { return autopilot_; }
    [[nodiscard]] CueDispatcher& prompter() { return prompter_; }
    [[nodiscard]] Size output_size() const;
    [[nodiscard]] Thresholds thresholds() const { return desk_.settings().thresholds.value_or(usual_thresholds_); }

    void save_session(std::function<void(Result<>)> done);

private:
    [[nodiscard]] RepairPolicy repair_policy() const {
        return options_.may_write ? RepairPolicy::repair : RepairPolicy::none;
    }
    [[nodiscard]] OutputSettings first_venue();
    /// For the loader thread.
    void load_first_looks(const ParsedScene& file, const std::function<void(Result<>)>& on_ready, Instant began);
    void on_change(ShowState::Change topic);
    void begin_probation();
    void send_render_state();
    void tick();
    void judge(const PlayReport::GpuTime& time);
    void keep_live_look();
    void save_changes();

    Player& player_;
    EngineOptions options_;
    ShowFolder show_;
    Thresholds usual_thresholds_;

    // For the loader thread. The restart points pass to the disk's once the engine is ready.
    SceneLoader scene_loader_;
    std::optional<RestartPoints> restart_points_;

    // For the control thread.
    bool is_ready_ = false;
    bool is_session_unsaved_ = false;
    bool is_alignment_unsaved_ = false;
    EventLoop control_;
    Telemetry telemetry_;
    Revisions revisions_;
    Inputs inputs_;
    ShowState desk_;
    RollbackGuard probation_;
    std::uint64_t compared_leg_ = 0;
    EditController designer_;
    Autopilot autopilot_;
    CueDispatcher prompter_;
    FrameCapture frame_capture_;
    PreviewStreams previews_{frame_capture_};
    TelemetryPublisher monitor_;

    // Last, so that their jobs end while all that those use is still here.
    AsyncWriter disk_;
    WorkQueue loader_;
    PrepClient prep_client_;
};

}  // namespace limn::engine
