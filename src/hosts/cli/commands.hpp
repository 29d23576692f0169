#pragma once

#include <optional>
#include <string>

#include "hosts/cli/remote_flags.hpp"
#include "hosts/listen/listen.hpp"
#include "hosts/show/show_host.hpp"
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
    bool has_midi = true;
    bool opens_app = false;
    /// The command line, which a supervisor gives to its engines.
    std::vector<std::string> argv;
    /// Set in an engine that a supervisor started.
    std::optional<EngineArgs> engine_args;
};

/// An error has no message if the engine has already reported it.
[[nodiscard]] Result<> run_show(const ShowFlags& flags, const RunFlags& run);
/// With no folder, the example is copied under the user's data folder.
[[nodiscard]] Result<> run_demo(const std::string& example, const std::optional<Path>& folder, ShowFlags flags,
                                RunFlags run);
[[nodiscard]] Result<> run_pattern(const RunFlags& run);

[[nodiscard]] Result<> check_show(const ShowFlags& flags);
[[nodiscard]] Result<> snapshot_show(const ShowFlags& flags, const playout::StillOptions& still, const Path& out);

[[nodiscard]] Result<> call_engine(const RemoteFlags& flags, const std::string& method, const std::string& params);
[[nodiscard]] Result<> serve_assistant(const RemoteFlags& flags);
[[nodiscard]] Result<> print_urls(const RemoteFlags& flags);

[[nodiscard]] Result<> new_show(const Path& folder, const std::optional<Path>& pack, std::optional<Size> size);
[[nodiscard]] Result<> upgrade_show(const Path& folder, bool rolls_off);
[[nodiscard]] Result<> list_displays();
/// Prints what a show with these flags would find. An error, with no message, if it could not play.
[[nodiscard]] Result<> examine_machine(const RunFlags& run);

/// This machine's MIDI inputs. Call it before any thread is at work.
[[nodiscard]] std::shared_ptr<input::MidiPorts> midi_ports();

/// A shipped JSON file, with its `$schema` still leading to the schemas once it has been copied elsewhere.
[[nodiscard]] std::string with_schema_anchored(std::string text);

/// A path as one word of a command that the user can paste into a shell.
[[nodiscard]] std::string shell_quote(const Path& path);

}  // namespace limn::hosts
