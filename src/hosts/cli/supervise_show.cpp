#include "hosts/cli/commands.hpp"
#include "hosts/start/device_choices.hpp"
#include "hosts/start/recent_shows.hpp"
#include "hosts/supervisor/respawning_child.hpp"
#include "hosts/supervisor/supervisor.hpp"
#include "hosts/window/app_nap.hpp"
#include "hosts/window/backdrop.hpp"
#include "input/analyser.hpp"
#include "input/osc.hpp"
#include "media/sound_file.hpp"
#include "platform/file_stamps.hpp"
#include "platform/log.hpp"
#include "platform/network.hpp"
#include "platform/program_path.hpp"

namespace limn::hosts {
namespace {

/// What a supervisor keeps beside its engine: the display with its backdrop, and the listener. They follow the user's
/// choices while the show plays, wherever no flag has decided.
class ShowDevices {
public:
    explicit ShowDevices(const RunFlags& run) : run_(run) {
        if (!run.projector.offscreen)
            desktop_.emplace(run.projector.windowed ? Desktop::Use::no_windows : Desktop::Use::windows);
    }

    Result<> open() {
        if (run_.sound && !run_.sound->file.empty())
            LIMN_TRY(media::SoundFile::open(run_.sound->file, input::Analyser::sample_rate));
        read_choices();
        listen();
        return place();
    }

    /// False once the user has asked to quit.
    bool poll() {
        if (steady_now() >= next_check_) {
            next_check_ = steady_now() + std::chrono::milliseconds(250);
            if (choices_file_.changed()) read_choices();
            listen();
        }
        if (listener_) listener_->poll();
        return !backdrop_ || backdrop_->poll();
    }

    /// Whether the user has chosen another display.
    [[nodiscard]] bool must_move() const { return must_move_; }

    void prepare(EngineArgs& engine) {
        if (must_move_) {
            if (const Result<> placed = place(); !placed) log::warning(placed.error().message);
        }
        engine.display = backdrop_ ? backdrop_->display() : display_;
        engine.is_windowed = is_windowed_;
    }

    [[nodiscard]] bool has_display() const { return display_.has_value(); }
    [[nodiscard]] bool was_backdrop_raised() { return backdrop_ && backdrop_->take_was_raised(); }
    [[nodiscard]] bool is_display_server_gone() const { return backdrop_ && desktop_ && !desktop_->is_running(); }

    void raise_backdrop() {
        if (backdrop_) backdrop_->raise();
    }

    void open_page(const std::string& url) const {
        if (desktop_) desktop_->open_page(url);
    }

private:
    [[nodiscard]] bool follows_chosen_display() const {
        return !run_.flagged_devices().display && desktop_ && desktop_->is_running();
    }

    /// A file that does not load changes nothing.
    void read_choices() {
        choices_file_ = {};
        choices_file_.note(DeviceChoices::file());
        const Result<DeviceChoices> read = DeviceChoices::read();
        if (!read) {
            log::warning(read.error().message);
            return;
        }
        must_move_ |= follows_chosen_display() &&
                      (read->display != choices_.display || read->is_windowed != choices_.is_windowed);
        choices_ = *read;
    }

    /// A show from the start page never covers a display unasked, nor the whole desktop, where the browser must be.
    [[nodiscard]] bool needs_window(std::span<const Display> displays) const {
        if (choices_.is_windowed || !run_.has_start_page) return choices_.is_windowed;
        if (!choices_.display) return true;
        const std::optional<Display> chosen = DisplayClaim(*choices_.display).find(displays);
        return chosen && is_whole_desktop(*chosen, displays);
    }

    Result<> place() {
        must_move_ = false;
        backdrop_.reset();
        if (!desktop_) return {};
        is_windowed_ = follows_chosen_display() && needs_window(desktop_->displays());
        if (follows_chosen_display() && choices_.display && !is_windowed_) {
            display_ = choices_.display;
            log::info(fmt::format("the display chosen in the app is {}", quote(choices_.display->name)));
        } else {
            display_ = LIMN_TRY(display_for(run_.projector, *desktop_));
        }
        if (display_ && !run_.projector.windowed && !is_windowed_)
            backdrop_.emplace(*desktop_, DisplayClaim(*display_, run_.projector.display));
        return {};
    }

    void listen() {
        std::optional<SoundSource> source = run_.sound;
        if (!source && choices_.sound) source = SoundSource{.device = *choices_.sound};
        if (!run_.show.osc || std::exchange(heard_, source) == source) return;
        listener_.reset();
        if (source) {
            listener_.emplace(ListenOptions::argv_for_show(*source, *run_.show.osc));
        } else {
            // The engine would go on showing the last listener's complaint.
            UdpSender(run_.show.osc->on_this_machine()).send(input::osc_text_packet(input::listener_fault_address, ""));
        }
    }

    const RunFlags& run_;
    FileStamps choices_file_;
    Instant next_check_{};
    DeviceChoices choices_;
    std::optional<Desktop> desktop_;
    std::optional<DisplayName> display_;
    bool is_windowed_ = false;
    bool must_move_ = false;
    std::optional<Backdrop> backdrop_;
    std::optional<SoundSource> heard_;
    std::optional<RespawningChild> listener_;
};

/// An offscreen run is a script's. One with a pack or effects of its own would not open the same from the start page.
bool belongs_in_recent_shows(const project::ShowFolder& show, const RunFlags& run) {
    return !run.projector.offscreen && !show.pack && show.effects == show.root() / "effects";
}

}  // namespace

Result<> supervise_show(const project::ShowFolder& show, const RunFlags& run, Report& problems) {
    ShowDevices devices(run);
    LIMN_TRY(devices.open());
    SupervisorOptions options{.argv = run.argv, .gives_up = run.has_start_page, .exit_after_s = run.exit_after_s};
    options.before_start = [&](EngineArgs& engine) {
        devices.prepare(engine);
        if (run.has_start_page && run.show.control) engine.port = run.show.control->port();
    };
    options.needs_new_engine = [&] { return devices.must_move(); };
    options.poll = [&] { return devices.poll(); };
    options.was_backdrop_raised = [&] { return devices.was_backdrop_raised(); };
    options.is_display_server_gone = [&] { return devices.is_display_server_gone(); };
    options.on_restart = [&] { devices.raise_backdrop(); };
    options.on_problem = [&](const std::string& line) { problems.error(line); };
    options.on_ready = [&](std::uint16_t port) {
        if (run.opens_app && run.show.control) devices.open_page(app_url(run.show.control->with_port(port)));
        if (belongs_in_recent_shows(show, run)) remember_show(show.scene);
    };
    if (!devices.has_display()) {
        log::info(fmt::format("for a still: {} snapshot --scene {} --time 10 --out still.png",
                              shell_quote(program_path()), shell_quote(show.scene)));
    }
    opt_out_of_app_nap();
    if (!supervise(options)) return std::unexpected(Error{});
    return {};
}

}  // namespace limn::hosts
