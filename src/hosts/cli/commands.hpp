#pragma once

#include <optional>
#include <string>

#include "hosts/cli/remote_flags.hpp"
#include "hosts/listen/listen.hpp"
#include "hosts/show/show_host.hpp"
#include "hosts/start/device_methods.hpp"
#include "hosts/window/window_output_host.hpp"
#include "platform/address.hpp"
#include "playout/still.hpp"
#include "project/show_folder.hpp"

/// What each of limn's commands does, once its flags have been read.
namespace limn::hosts {

struct ShowFlags {
    Path scene;
    std::optional<Path> pack;
    std::optional<Path> effects;
    std::vector<Path> media;

    [[nodiscard]] Result<project::ShowFolder> locate() const {
        return project::ShowFolder::locate(scene, pack, effects, media);
    }
};

struct RunFlags {
    OutputOptions projector;
    ShowOptions show;
    std::optional<double> exit_after_s;
    /// If set, `limn listen` is kept running on this source.
    std::optional<SoundSource> sound;
    RoutingFlags routing;
    bool has_midi = true;
    bool opens_app = false;
    /// The show was opened on the start page, and closing it goes back there.
    bool has_start_page = false;
    /// The command line, which a supervisor gives to its engines.
    std::vector<std::string> argv;
    /// Set in an engine that a supervisor started.
    std::optional<EngineArgs> engine_args;

    /// The flags' options, and what the start page and the supervisor add to them.
    [[nodiscard]] OutputOptions output_options() const {
        OutputOptions options = projector;
        options.is_default_windowed = engine_args && engine_args->is_windowed;
        options.spares_desktop = has_start_page;
        return options;
    }

    [[nodiscard]] FlaggedDevices flagged_devices() const {
        return {.display = projector.offscreen || projector.windowed || !projector.display.empty(),
                .sound = sound || !show.osc,
                .midi = !has_midi,
                .routing = routing};
    }
};

struct SnapshotFlags {
    playout::StillOptions still;
    /// A saved look, in place of the scene file.
    std::optional<std::string> look;
    /// The time of the first still.
    double seconds = 0;
    /// With this, a series of stills is written into a folder, or onto one sheet.
    std::optional<int> frames;
    std::optional<double> fps;
    bool is_sheet = false;
    std::string title;
};

/// Serves the start page, and plays each show that is opened there, until the user quits. If that is running already,
/// it brings up its page. A show that is given opens at once.
[[nodiscard]] Result<> run_start_page(const std::optional<Path>& show, std::uint16_t port, const RunFlags& run);
/// The engine of a show that the start page opened.
[[nodiscard]] Result<> run_started_show(const ShowFlags& flags, RunFlags run);
/// Keeps an engine, its backdrop and its listener running, on the devices that the flags or else the user chose. What
/// an engine says against starting is added to `problems`.
[[nodiscard]] Result<> supervise_show(const project::ShowFolder& show, const RunFlags& run, Report& problems);

/// An error has no message if the engine has already reported it.
[[nodiscard]] Result<> run_show(const ShowFlags& flags, const RunFlags& run);
/// With no folder, the example is copied under the user's data folder.
[[nodiscard]] Result<> run_demo(const std::string& example, const std::optional<Path>& folder, ShowFlags flags,
                                RunFlags run);
[[nodiscard]] Result<> run_pattern(const RunFlags& run);

[[nodiscard]] Result<> check_show(const ShowFlags& flags);
/// By default it reads the show's own playlist, and prints the evening that is open or comes next.
[[nodiscard]] Result<> print_schedule(const ShowFlags& flags, const std::optional<Path>& playlist,
                                      std::optional<show::Day> day);
[[nodiscard]] Result<> snapshot_show(const ShowFlags& flags, const SnapshotFlags& snapshot, const Path& out);

[[nodiscard]] Result<> call_engine(const RemoteFlags& flags, const std::string& method, const std::string& params);
[[nodiscard]] Result<> serve_assistant(const RemoteFlags& flags);
[[nodiscard]] Result<> print_urls(const RemoteFlags& flags);

[[nodiscard]] Result<> new_show(const Path& folder, const std::optional<Path>& pack, std::optional<Size> size);
[[nodiscard]] Result<> upgrade_show(const Path& folder, bool rolls_off);
[[nodiscard]] Result<> list_displays();
/// Prints what a show with these flags would find. An error, with no message, if it could not play.
[[nodiscard]] Result<> examine_machine(const ShowFlags& flags, const RunFlags& run);

/// Call it before any thread is at work, in a process that will use MIDI.
void use_own_alsa_settings();
/// This machine's MIDI inputs, but those that the user has switched off. It calls the above.
[[nodiscard]] std::shared_ptr<input::MidiPorts> midi_ports();

/// A path as one word of a command that the user can paste into a shell.
[[nodiscard]] std::string shell_quote(const Path& path);

}  // namespace limn::hosts
