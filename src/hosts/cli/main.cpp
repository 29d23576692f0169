#include <cstdlib>
#include <functional>

#include "hosts/cli/commands.hpp"
#include "hosts/cli/flags.hpp"
#include "hosts/start/desktop_helper.hpp"
#include "input/osc.hpp"
#include "media/pictures.hpp"
#include "platform/log.hpp"
#include "platform/program_path.hpp"
#include "platform/this_process.hpp"
#include "shadercheck/worker.hpp"
#include "surface/on_surface.hpp"

namespace limn::hosts {
namespace {

Result<warp::Pattern> parse_pattern(std::string_view text) {
    return one_of<warp::Pattern>("pattern", warp::pattern_names)(text);
}

Result<double> parse_amount(std::string_view text) {
    return number_in(0.0, 1e9)(text);
}

Result<double> parse_rate(std::string_view text) {
    const double rate = LIMN_TRY(parse_amount(text));
    if (rate == 0 || rate >= 1) return rate;
    return fail(Code::invalid, "expected 0, or 1 or more, found {}", quote(text));
}

/// Replaces this process with the program `name` in the same folder. It overwrites `arguments[0]`.
int exec_sibling(const char* name, char** arguments) {
    std::string program = program_path().parent_path() / name;
    arguments[0] = program.data();
    log::error(replace_process(program, arguments).message);
    return exit_failed;
}

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "limn " LIMN_VERSION);
        app_.require_subcommand(1);
        app_.footer("With no command, limn opens the start page. With only flags, it runs: limn --scene FILE");
        add_start_command();
        add_playing_commands();
        add_other_commands();
        add_remote_commands();
        add_listen_command();
        add_doctor_command();
    }

    int run(std::vector<std::string> argv) {
        run_.engine_args = EngineArgs::take(argv);
        if (argv.empty()) argv.emplace_back("start");
        run_.argv = argv;
        constexpr Names<3> own_flags{"-h", "--help", "--version"};
        if (argv[0].starts_with('-') && !std::ranges::contains(own_flags, argv[0])) {
            argv.insert(argv.begin(), "run");
        }
        if (!argv[0].starts_with('-') && !is_command(argv[0])) return exit_bad_flags;
        std::ranges::reverse(argv);
        try {
            app_.parse(argv);
        } catch (const CLI::ParseError& problem) {
            return app_.exit(problem) == 0 ? 0 : exit_bad_flags;
        }
        if (no_osc_) run_.show.osc.reset();
        const Result<> done = chosen_();
        if (!done && !done.error().message.empty()) log::error(done.error().message);
        return done ? 0 : exit_failed;
    }

private:
    /// Says so if it is not.
    bool is_command(const std::string& word) {
        std::vector<std::string_view> names;
        for (const CLI::App* command : app_.get_subcommands({})) names.emplace_back(command->get_name());
        if (std::ranges::contains(names, word)) return true;
        fmt::println(stderr, "unknown command {}; {}", quote(word), advice(word, names));
        return false;
    }

    CLI::App& add_command(const std::string& name, const std::string& help, const std::function<Result<>()>& action) {
        return *app_.add_subcommand(name, help)->callback([this, action] { chosen_ = action; });
    }

    void add_start_command() {
        CLI::App& start = add_command("start", "Open the start page: recent shows, the examples and New show", [&] {
            return run_.engine_args ? run_started_show(show_, run_) : run_start_page(folder_, port_, run_);
        });
        start.add_option("show", folder_, "A show's folder or scene, to open at once")->type_name("DIR");
        start.add_option("--port", port_, "On 127.0.0.1. If it is taken, the system chooses one")
            ->envname("LIMN_PORT")
            ->type_name("N")
            ->capture_default_str();
        add_projector_flags(start);
        add_input_flags(start);
        add_sound_flags(start);
        add_log_flag(start);
        // The start page tells its engines which show was chosen.
        start.add_option("--chosen-scene", show_.scene)->group("");
    }

    void add_playing_commands() {
        CLI::App& run = add_command("run", "Play a show, and reload it when its files change",
                                    [&] { return run_show(show_, run_); });
        add_show_flags(run);
        add_run_flags(run);

        CLI::App& demo = add_command("demo", "Copy an example to a folder of your own and play it",
                                     [&] { return run_demo(example_, folder_, show_, run_); });
        demo.add_option("example", example_, "Which example")->capture_default_str();
        demo.add_option("--dir", folder_, "Where to copy it")->type_name("DIR");
        add_folder_flags(demo);
        add_run_flags(demo);

        CLI::App& pattern =
            add_command("pattern", "Show a test pattern, with no show", [&] { return run_pattern(run_); });
        add_parsed(pattern, "pattern", run_.show.pattern, parse_pattern, "white, grid, border or corners")->required();
        add_projector_flags(pattern);
    }

    void add_snapshot_command() {
        CLI::App& snapshot =
            add_command("snapshot", "Write a still of the output, a series of them, or a contact sheet",
                        [&] { return snapshot_show(show_, snapshot_, out_); });
        playout::StillOptions& still = snapshot_.still;
        add_show_flags(snapshot);
        add_gpu_flag(snapshot);
        snapshot.add_option("--out", out_, "The PNG or JPEG to write, or with --frames the folder")
            ->required()
            ->type_name("PATH");
        snapshot.add_option("--look", snapshot_.look, "A saved look, in place of the scene")->type_name("NAME");
        add_parsed(snapshot, "--time", snapshot_.seconds, parse_amount, "The show's time [0]")->type_name("SECONDS");
        add_parsed(snapshot, "--size", still.size, parse_size, "The still's size [its part of the pack's]")
            ->type_name("WxH");
        snapshot.add_option("--output", still.output, "One of those in outputs.json [the first]")->type_name("ID");
        add_parsed(snapshot, "--pattern", still.pattern, parse_pattern, "A test pattern in place of the picture");
        snapshot.add_flag("--idle-beat", still.idle_beat, "A synthetic beat in place of silence");
        snapshot.add_flag_callback(
            "--on-surface", [&still] { still.ambient = still.ambient.value_or(surface::usual_ambient); },
            "The light as it will look on the pack's photo");
        add_parsed(snapshot, "--ambient", still.ambient, number_in(0.0, 1.0),
                   fmt::format("Other light on the surface, as a share of white [{}]", surface::usual_ambient))
            ->type_name("0..1");
        add_parsed(snapshot, "--frames", snapshot_.frames, number_in(1, 1'000'000), "So many stills, from --time on")
            ->type_name("N");
        add_parsed(snapshot, "--fps", snapshot_.fps, number_in(0.001, 1000.0), "Stills a second [30; on a sheet 1]")
            ->type_name("F");
        CLI::Option* sheet =
            snapshot.add_flag("--sheet", snapshot_.is_sheet, "One PNG or JPEG of all the frames, 12 by default");
        snapshot.add_option("--title", snapshot_.title, "The sheet's heading")->needs(sheet);
    }

    void add_other_commands() {
        CLI::App& check =
            add_command("check", "Load and vet a show, and print every problem", [&] { return check_show(show_); });
        add_show_flags(check);
        add_gpu_flag(check);

        add_snapshot_command();

        CLI::App& schedule = add_command("schedule", "Print what the playlist does on a day, and when",
                                         [&] { return print_schedule(show_, run_.show.playlist, day_); });
        add_show_flags(schedule);
        add_parsed(schedule, "--date", day_, show::parse_date, "The day on which the evening opens [the next evening]")
            ->type_name("YYYY-MM-DD");
        schedule.add_option("--playlist", run_.show.playlist, "The playlist [playlist.json, beside the scene]")
            ->type_name("FILE");

        CLI::App& create =
            add_command("new", "Make a show that plays at once", [&] { return new_show(out_, show_.pack, new_size_); });
        create.add_option("dir", out_, "The show's folder")->required();
        CLI::Option* pack =
            create.add_option("--pack", show_.pack, "A layer pack [one region, the whole display]")->type_name("DIR");
        add_parsed(create, "--size", new_size_, parse_size, "The one region's size [the display's]")
            ->type_name("WxH")
            ->excludes(pack);

        CLI::App& upgrade = add_command("upgrade", "Convert a show to version 2, and keep its colours",
                                        [&] { return upgrade_show(out_, rolls_off_); });
        upgrade.add_option("dir", out_, "The show's folder")->required();
        upgrade.add_flag("--roll-off", rolls_off_, "Let light above 1 keep its hue, where it has clipped until now");

        add_command("displays", "List the displays", list_displays);
        // These are listed only for the help, since main runs their programs before it parses anything.
        app_.add_subcommand("saver", "The CRT terrain, as a screensaver or as PNG files");
        app_.add_subcommand("pack", "Make a pack from masks, a label image or a photo");
        app_.add_subcommand("models", "List, fetch and remove the models that find things in a photo");
        app_.add_subcommand("scan", "Measure the surface with a camera, and align to it again");
    }

    void add_listen_command() {
        CLI::App& command = add_command("listen", "Send the levels and onsets of a sound input or a file, as OSC",
                                        [&] { return listen(listen_); });
        CLI::Option* file =
            command.add_option("file,--file", listen_.source.file, "A sound file [a sound input]")->type_name("FILE");
        command.add_option("--device", listen_.source.device, "A part of the input's name [the default]")
            ->type_name("NAME")
            ->excludes(file);
        command.add_flag("--list", listen_.lists_inputs, "List the sound inputs");
        add_parsed(command, "--osc-addr", listen_.to, Address::parse,
                   fmt::format("Where to send [{}]", input::usual_osc_address))
            ->type_name("IP:PORT");
        CLI::Option* loop = command.add_flag("--loop", listen_.loops, "Repeat the file")->needs(file);
        command.add_flag("--mute", listen_.is_mute, "Do not play the file aloud")->needs(file);
        command.add_flag("--onsets", listen_.prints_onsets, "Print each onset of the file at once, and send nothing")
            ->needs(file)
            ->excludes(loop);
        command.add_flag("--until-stdin-closes", listen_.ends_with_stdin)->group("");
    }

    void add_doctor_command() {
        CLI::App& command = add_command("doctor", "Check the GPU, displays, sound, MIDI and ports that a show needs",
                                        [&] { return examine_machine(show_, run_); });
        command.add_option("--scene", show_.scene, "Also ask the projectors of this show")->type_name("FILE");
        add_display_flag(command);
        add_gpu_flag(command);
        add_osc_flag(command);
        add_sound_output_flag(command);
        add_parsed(command, "--ws-addr", run_.show.control, Address::parse,
                   fmt::format("The show's control port [{}]", RemoteFlags().address))
            ->type_name("IP:PORT");
    }

    void add_remote_commands() {
        CLI::App& rpc = add_command("rpc", "Send one request to a running engine, and print the result",
                                    [&] { return call_engine(remote_, method_, params_); });
        rpc.add_option("method", method_, "rpc.methods lists them")->required();
        rpc.add_option("json", params_, "Its params");
        add_remote_flags(rpc, remote_);
        add_remote_flags(add_command("mcp", "Let an AI assistant edit a running engine's design, over MCP on stdio",
                                     [&] { return serve_assistant(remote_); }),
                         remote_);
        add_remote_flags(add_command("url", "Print a running engine's addresses, with the show's token",
                                     [&] { return print_urls(remote_); }),
                         remote_);
    }

    void add_folder_flags(CLI::App& command) {
        command.add_option("--pack", show_.pack, "A layer pack in place of the scene's own")->type_name("DIR");
        command.add_option("--effects", show_.effects, "The show's effects [effects, beside the scene]")
            ->type_name("DIR");
    }

    void add_show_flags(CLI::App& command) {
        command.add_option("--scene", show_.scene, "The show's scene.json")->required()->type_name("FILE");
        add_folder_flags(command);
    }

    void add_display_flag(CLI::App& command) {
        command
            .add_option("--display", run_.projector.display,
                        "A display's index, name or connector [the one chosen in the app, else the primary]")
            ->envname("WZRD_DISPLAY")
            ->type_name("N|NAME");
    }

    void add_osc_flag(CLI::App& command) {
        add_parsed(command, "--osc-addr", run_.show.osc, Address::parse, "Where audio arrives")
            ->type_name("IP:PORT")
            ->run_callback_for_default()
            ->default_val(std::string(input::usual_osc_address));
    }

    void add_projector_flags(CLI::App& command) {
        OutputOptions& options = run_.projector;
        add_display_flag(command);
        add_gpu_flag(command);
        command.add_flag("--windowed", options.windowed, "A resizable window in place of fullscreen");
        command.add_flag("--offscreen", options.offscreen, "No window; automatic where there is no window system");
        add_parsed(command, "--size", options.size, parse_size, "Of the window or offscreen output [the pack's]")
            ->type_name("WxH");
        add_parsed(command, "--frame-cap-hz", run_.show.frame_cap_hz, parse_rate,
                   "Frames a second at most; 0 for no cap [240]")
            ->type_name("N");
        add_parsed(command, "--exit-after", run_.exit_after_s, parse_amount, "Stop after this long")
            ->type_name("SECONDS");
    }

    void add_run_flags(CLI::App& command) {
        add_projector_flags(command);
        add_input_flags(command);
        add_sound_flags(command);
        add_parsed(command, "--ws-addr", run_.show.control, Address::parse,
                   "Serve the control protocol here, with a design leg beside the live one")
            ->type_name("IP:PORT");
        command
            .add_option("--media", show_.media,
                        "A folder whose clips and fonts a client's scene may name; may be repeated")
            ->allow_extra_args(false)
            ->check([](const std::string& folder) { return folder.empty() ? "expected a folder" : ""; })
            ->type_name("DIR");
        command.add_flag("--preview-window", run_.projector.preview_window, "A second window, for the operator");
        command.add_flag("--open", run_.opens_app, "Open the operator's app in a browser");
        command.add_option("--playlist", run_.show.playlist, "Play these looks by themselves")->type_name("FILE");
        command.add_flag("--idle-beat", run_.show.idle_beat, "A synthetic beat while no audio arrives");
        add_parsed(command, "--pattern", run_.show.pattern, parse_pattern, "A test pattern in place of the picture");
        add_log_flag(command);
    }

    void add_input_flags(CLI::App& command) {
        add_osc_flag(command);
        CLI::Option* no_osc = command.add_flag("--no-osc", no_osc_, "Open no OSC port");
        command.add_flag("!--no-midi", run_.has_midi, "Open no MIDI device");
        const auto listen_to = [&](auto SoundSource::* part) {
            return [this, part](const std::string& text) {
                run_.sound.emplace(run_.sound.value_or(SoundSource{})).*part = text;
            };
        };
        command
            .add_option_function<std::string>("--listen", listen_to(&SoundSource::file),
                                              "Keep limn listen running, on the sound input or this file")
            ->expected(0, 1)
            ->type_name("[FILE]")
            ->excludes(no_osc);
        command
            .add_option_function<std::string>("--listen-device", listen_to(&SoundSource::device),
                                              "The same, on the input with this in its name")
            ->type_name("NAME")
            ->excludes(no_osc);
    }

    void add_sound_output_flag(CLI::App& command) {
        command
            .add_option("--sound-output", run_.routing.live,
                        "Where live's sound plays, by a part of its name [the one chosen in the app, else the default]")
            ->type_name("NAME|none");
    }

    void add_sound_flags(CLI::App& command) {
        constexpr int max_ms = sound::Routing::max_offset_ms;
        add_sound_output_flag(command);
        command.add_option("--design-output", run_.routing.design, "A second output, for design's sound")
            ->type_name("NAME|none");
        add_parsed(command, "--sound-offset", run_.routing.offset_ms, number_in(-max_ms, max_ms),
                   "Send the sound this much earlier, for a distant PA; negative for a slow projector")
            ->type_name("MS");
    }

    static void add_log_flag(CLI::App& command) {
        // The log reads it at its first line, here and in every process that this one starts.
        const auto log_to = [](const std::string& file) { ::setenv("LIMN_LOG_FILE", file.c_str(), 1); };
        command.add_option_function<std::string>("--log-file", log_to, "Also log to this file, which rotates at 4 MB")
            ->type_name("FILE");
    }

    CLI::App app_{"limn adds light to the named regions of a real surface, in time with music.", "limn"};
    std::function<Result<>()> chosen_;
    ShowFlags show_;
    RunFlags run_;
    bool no_osc_ = false;
    SnapshotFlags snapshot_;
    std::optional<Size> new_size_;
    std::optional<show::Day> day_;
    std::string example_ = "tree";
    std::optional<Path> folder_;
    std::uint16_t port_ = 9123;
    Path out_;
    bool rolls_off_ = false;
    RemoteFlags remote_;
    ListenOptions listen_;
    std::string method_;
    std::string params_ = "{}";
};

}  // namespace
}  // namespace limn::hosts

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    limn::media::add_picture_decoders();
    std::vector<std::string> args(argv + 1, argv + argc);
    if (args.size() == 2 && args[0] == limn::shadercheck::validator_flag) limn::shadercheck::run_validator(args[1]);
    if (args.size() == 2 && args[0] == limn::hosts::desktop_helper_flag) {
        if (args[1] == "displays") limn::hosts::use_own_alsa_settings();
        return limn::hosts::run_desktop_helper(args[1]);
    }
    if (!args.empty() && args[0] == "saver") return limn::hosts::exec_sibling("limn-saver", argv + 1);
    if (!args.empty() && (args[0] == "models" || args[0] == "pack" || args[0] == "scan"))
        return limn::hosts::exec_sibling("limn-prep", argv);
    return limn::hosts::CommandLine().run(std::move(args));
}
