#include <set>

#include "hosts/cli/commands.hpp"
#include "hosts/supervisor/respawning_child.hpp"
#include "hosts/supervisor/supervisor.hpp"
#include "hosts/window/app_nap.hpp"
#include "hosts/window/backdrop.hpp"
#include "input/analyser.hpp"
#include "media/sound_file.hpp"
#include "media/video.hpp"
#include "platform/log.hpp"
#include "platform/program_path.hpp"
#include "platform/signals.hpp"
#include "platform/user_folders.hpp"
#include "playout/render_thread.hpp"

namespace limn::hosts {
namespace {

namespace fs = std::filesystem;

Result<Path> find_example(const std::string& name) {
    const Path examples = shared_folder() / "examples";
    std::set<std::string> names;
    std::error_code problem;
    for (fs::directory_iterator next(examples, problem), end; next != end; next.increment(problem)) {
        if (path_exists(next->path() / "scene.json")) names.insert(next->path().filename());
    }
    if (names.contains(name)) return examples / name;
    return fail(Code::not_found, "unknown example {} in {}; {}", quote(name), examples.string(),
                advice(name, std::vector<std::string_view>(names.begin(), names.end())));
}

/// What is there already may hold the user's edits, and stays. Copies are writable even if the example is not.
Result<> copy_missing(const Path& from, const Path& to) {
    std::error_code problem;
    for (fs::directory_iterator next(from, problem), end; next != end; next.increment(problem)) {
        const Path name = next->path().filename();
        if (name.string().starts_with('.')) continue;
        if (next->is_directory(problem)) {
            LIMN_TRY(copy_missing(next->path(), to / name));
        } else if (!path_exists(to / name)) {
            const std::string content = LIMN_TRY(read_file(next->path(), limits::image_file_bytes));
            LIMN_TRY(write_file(to / name, name.extension() == ".json" ? with_schema_anchored(content) : content));
        }
    }
    return {};
}

Result<> supervise_show(const project::ShowFolder& show, const RunFlags& run) {
    SupervisorOptions options{.argv = run.argv, .exit_after_s = run.exit_after_s};
    std::optional<Desktop> desktop;
    std::optional<DisplayName> display;
    if (!run.projector.offscreen) {
        desktop.emplace(run.projector.windowed ? Desktop::Use::no_windows : Desktop::Use::windows);
        display = LIMN_TRY(display_for(run.projector, *desktop));
    }
    std::optional<Backdrop> backdrop;
    options.display = [&] { return backdrop ? backdrop->display() : display; };
    if (desktop && display && !run.projector.windowed) {
        Backdrop& opened = backdrop.emplace(*desktop, DisplayClaim(*display, run.projector.display));
        options.was_backdrop_raised = [&opened] { return opened.take_was_raised(); };
        options.on_restart = [&opened] { opened.raise(); };
        options.is_display_server_gone = [&own = *desktop] { return !own.is_running(); };
    }
    std::optional<RespawningChild> listener;
    if (run.sound && run.show.osc) {
        if (!run.sound->file.empty()) LIMN_TRY(media::SoundFile::open(run.sound->file, input::Analyser::sample_rate));
        listener.emplace(ListenOptions::argv_for_show(*run.sound, *run.show.osc));
    }
    options.poll = [&] {
        if (listener) listener->poll();
        return !backdrop || backdrop->poll();
    };
    options.on_ready = [&](std::uint16_t port) {
        if (run.opens_app && run.show.control && desktop)
            desktop->open_page(app_url(run.show.control->with_port(port)));
    };
    if (!display) {
        log::info(fmt::format("for a still: {} snapshot --scene {} --time 10 --out still.png",
                              shell_quote(program_path()), shell_quote(show.scene)));
    }
    opt_out_of_app_nap();
    if (!supervise(options)) return std::unexpected(Error{});
    return {};
}

}  // namespace

Result<> run_show(const ShowFlags& flags, const RunFlags& run) {
    const project::ShowFolder show = LIMN_TRY(flags.locate());
    if (!run.engine_args) return supervise_show(show, run);
    ShowOptions options = run.show;
    options.open_video = media::open_video;
    if (run.has_midi) options.midi = midi_ports();
    return host_show(show, options, *run.engine_args,
                     std::bind_front(make_output_host, run.projector, run.engine_args->display));
}

Result<> run_demo(const std::string& example, const std::optional<Path>& folder, ShowFlags flags, RunFlags run) {
    const Path copy = folder.value_or(user_data_folder() / "demo" / example);
    if (!run.engine_args) {
        LIMN_TRY(copy_missing(LIMN_TRY(find_example(example)), copy));
        log::info(fmt::format("the show is in {}: edit it and promote while it plays, or delete it to start afresh",
                              copy.string()));
    }
    flags.scene = copy / "scene.json";
    run.show.idle_beat = true;
    run.show.takes_any_port = !run.show.control;
    if (!run.show.control) run.show.control = LIMN_TRY(Address::parse(RemoteFlags().address));
    // So that `--playlist playlist.json` is the example's own, wherever it was copied.
    if (auto& playlist = run.show.playlist; playlist && !path_exists(*playlist)) playlist = copy / *playlist;
    run.projector.escape_quits = true;
    return run_show(flags, run);
}

Result<> run_pattern(const RunFlags& run) {
    catch_signals();
    OutputOptions options = run.projector;
    options.escape_quits = true;
    std::optional<DisplayName> display;
    if (Desktop desktop(Desktop::Use::windows); !options.offscreen) display = LIMN_TRY(display_for(options, desktop));
    // The device must outlive the host.
    std::unique_ptr<gpu::Device> device;
    const auto projector = make_output_host(options, display);
    device = LIMN_TRY(gpu::Device::open({.window = projector->sample_window()}));
    LIMN_TRY(projector->open(*device, {1280, 720}));
    const auto player = LIMN_TRY(playout::Player::create(*device, projector->output()));
    player->render_state.put({.pattern = run.show.pattern});

    std::atomic<std::uint64_t> frames = 0;
    const playout::RenderThread render_thread(*player, projector->pacing(run.show.frame_cap_hz), frames);
    const Instant began = steady_now();
    while (!was_signalled() && LIMN_TRY(projector->poll(std::chrono::milliseconds(20), show::Side::live))) {
        if (run.exit_after_s && in_seconds(steady_now() - began) >= *run.exit_after_s) break;
    }
    return {};
}

}  // namespace limn::hosts
