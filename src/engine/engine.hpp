#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/autopilot/prompter.hpp"
#include "engine/design/designer.hpp"
#include "engine/desk/probation.hpp"
#include "engine/errands.hpp"
#include "engine/play/player.hpp"
#include "engine/watch/monitor.hpp"
#include "engine/watch/preview_streams.hpp"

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
    VetOptions vetting;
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
    void start(Reading file, std::function<void(Result<>)> on_ready = {});
    /// Saves, and ends the control thread.
    void stop();

    /// Any thread. All below is for the jobs that it runs, once the engine is ready.
    void post(std::function<void()> job) { control_.post(std::move(job)); }

    [[nodiscard]] const ShowFolder& show() const { return show_; }
    [[nodiscard]] Desk& desk() { return desk_; }
    [[nodiscard]] Designer& designer() { return designer_; }
    [[nodiscard]] Telemetry& telemetry() { return telemetry_; }
    [[nodiscard]] Camera& camera() { return camera_; }
    [[nodiscard]] PreviewStreams& previews() { return previews_; }
    [[nodiscard]] Backstage backstage();
    [[nodiscard]] Errands& errands() { return errands_; }
    [[nodiscard]] Autopilot& autopilot() { return autopilot_; }
    [[nodiscard]] Prompter& prompter() { return prompter_; }
    [[nodiscard]] Size output_size() const;
    [[nodiscard]] Thresholds thresholds() const { return desk_.settings().thresholds.value_or(usual_thresholds_); }

    void save_session(std::function<void(Result<>)> done);

private:
    [[nodiscard]] Upkeep upkeep() const { return options_.may_write ? Upkeep::repair : Upkeep::none; }
    [[nodiscard]] Venue first_venue();
    /// For the loader thread.
    void load_first_looks(const Reading& file, const std::function<void(Result<>)>& on_ready, Instant began);
    void on_change(Desk::Topic topic);
    void begin_probation();
    void send_stage();
    void tick();
    void judge(const PlayReport::GpuTime& time);
    void keep_live_look();
    void save_changes();

    Player& player_;
    EngineOptions options_;
    ShowFolder show_;
    Thresholds usual_thresholds_;

    // For the loader thread. The restart points pass to the disk's once the engine is ready.
    Workshop workshop_;
    std::optional<RestartPoints> restart_points_;

    // For the control thread.
    bool is_ready_ = false;
    bool is_session_unsaved_ = false;
    bool is_alignment_unsaved_ = false;
    EventLoop control_;
    Telemetry telemetry_;
    Editions editions_;
    Inputs inputs_;
    Desk desk_;
    Probation probation_;
    std::uint64_t compared_leg_ = 0;
    Designer designer_;
    Autopilot autopilot_;
    Prompter prompter_;
    Camera camera_;
    PreviewStreams previews_{camera_};
    Monitor monitor_;

    // Last, so that their jobs end while all that those use is still here.
    Disk disk_;
    WorkQueue loader_;
    Errands errands_;
};

}  // namespace limn::engine
